#include "cli/describe.h"

#include "base/names.h"
#include "steps/steps.h"

#include <stdio.h>

void describe_row(const char *left, const char *right) {
    printf("  %-24s %s\n", left, right);
}

static void format_usage(const StepKind *kind, char *text, size_t size) {
    const char *more = step_kind_parameter_count(kind) > kind->positional ? "[,...]" : "";
    if (step_kind_needs_value(kind))
        snprintf(text, size, "--%s %s%s", kind->name, kind->usage, more);
    else if (kind->usage)
        snprintf(text, size, "--%s[=%s%s]", kind->name, kind->usage, more);
    else
        snprintf(text, size, "--%s%s", kind->name, *more ? "[=...]" : "");
}

void describe_steps(void) {
    for (const StepKind *const *kind = step_kinds; *kind; kind++) {
        char usage[64];
        format_usage(*kind, usage, sizeof usage);
        describe_row(usage, (*kind)->summary);
    }
}

static void describe_parameter(const Parameter *parameter, bool is_positional) {
    char name[32];
    snprintf(name, sizeof name, "%s%s", parameter->name, is_positional ? "" : "=");
    printf("  %-10s %s\n", name, parameter->help);
    if (parameter->type > PARAMETER_CHOICE && parameter->fallback)
        printf("  %-10s default %s\n", "", parameter->fallback);
    if (parameter->type > PARAMETER_CHOICE)
        return;
    char range[128];
    if (parameter->type == PARAMETER_CHOICE)
        names_join(parameter->choices, ", ", range, sizeof range);
    else
        snprintf(range, sizeof range, "%g to %g", parameter->min, parameter->max);
    printf("  %-10s %s%s%s\n", "", range, parameter->fallback ? "; default " : "",
           parameter->fallback ? parameter->fallback : "");
}

void describe_step(const StepKind *kind) {
    char usage[64];
    format_usage(kind, usage, sizeof usage);
    printf("%s\n  %s.\n\n", usage, kind->summary);
    for (int i = 0; i < step_kind_parameter_count(kind); i++)
        describe_parameter(&kind->parameters[i], i < kind->positional);
}
