#include "cli/filter/step_warnings.h"

#include "cli/report.h"

static void warn(const char *text) {
    Error warning;
    error_set(&warning, ERROR_NONE, "%s", text);
    report_error(&warning);
}

void step_warnings_before(const Chain *chain) {
    for (int i = 0; i < chain->count; i++) {
        const Blob *warnings = &chain->steps[i].warnings;
        const char *text = (const char *)warnings->data;
        for (size_t at = 0; at < warnings->size; at += strlen(text + at) + 1)
            warn(text + at);
    }
}

void step_warnings_after(const Chain *chain) {
    for (int i = 0; i < chain->count; i++) {
        const Step *step = &chain->steps[i];
        if (!step->came_out_blank || !*step->came_out_blank)
            continue;
        char text[PATH_MAX];
        snprintf(text, sizeof text, "--%s %s: warning: it left nothing to see", step->kind->name,
                 step->arguments[0].text);
        warn(text);
    }
}
