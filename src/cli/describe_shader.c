#include "cli/describe_shader.h"

#include "cli/report.h"
#include "steps/steps.h"
#include "user_shader/glsl_scanner.h"
#include "user_shader/isf.h"

#include <sys/stat.h>

bool looks_like_shader(const char *path) {
    struct stat status;
    GlslFile file = {0};
    bool is_shader = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                     glsl_file_read(&file, path, &(Error){0}) &&
                     (isf_has_header(&file) || tokens_count_of(&file, "void") > 0);
    glsl_file_free(&file);
    return is_shader;
}

static void print_numbers(const char *before, const Variable *variable, const double *numbers,
                          int count) {
    for (int i = 0; i < count; i++) {
        fputs(i ? ":" : before, stdout);
        if (variable->type->base == BASE_BOOL)
            fputs(numbers[i] != 0 ? "true" : "false", stdout);
        else
            printf("%g", numbers[i]);
    }
}

static void print_type(const Variable *variable) {
    const char *name = variable->type->base == BASE_IMAGE ? "image file" : variable->type->name;
    fputs(variable->is_color   ? "colour"
          : variable->is_audio ? "sound, as an image file"
                               : name,
          stdout);
    if (variable->length != 0)
        printf(variable->length > 0 ? "[%d]" : "[]", variable->length);
}

static void print_range(const Variable *variable) {
    size_t count = BLOB_COUNT(&variable->choices, Choice);
    for (size_t i = 0; i < count; i++) {
        const Choice *choice = &BLOB_ITEMS(&variable->choices, Choice)[i];
        printf("%s%g%s", i ? ", " : ": ", choice->value, *choice->label ? " (" : "");
        report_text(stdout, choice->label);
        fputs(*choice->label ? ")" : "", stdout);
    }
    if (variable->has_range && count == 0) {
        print_numbers(", ", variable, variable->min, variable->type->parts);
        print_numbers(" to ", variable, variable->max, variable->type->parts);
    }
}

static void print_parameter(const Variable *variable, int column) {
    printf("  %s=%*s ", variable->name, column - (int)strlen(variable->name), "");
    if (*variable->label && strcasecmp(variable->label, variable->name) != 0) {
        report_text(stdout, variable->label);
        fputs("; ", stdout);
    }
    print_type(variable);
    print_range(variable);
    print_numbers("; default ", variable, BLOB_ITEMS(&variable->numbers, double),
                  variable_number_count(variable));
    puts(variable->role == ROLE_INPUT  ? "; default the input"
         : variable->role == ROLE_SIZE ? "; default the input's size"
                                       : "");
}

// Shadertoy gives every shader parameters that few use.
static bool is_listed(const Shader *shader, const Variable *variable) {
    return variable->is_parameter &&
           (shader->dialect != DIALECT_SHADERTOY || variable_is_used(shader, variable));
}

static void print_shader(const Shader *shader) {
    static const char *const dialects[] = {"a WebGL", "a Shadertoy", "an ISF"};
    report_text(stdout, shader->fragment.path);
    printf(": %s shader", dialects[shader->dialect]);
    printf(shader->pass_count > 1 ? " of %d passes\n" : "\n", shader->pass_count);
    if (*shader->description) {
        fputs("  ", stdout);
        report_text(stdout, shader->description);
        putchar('\n');
    }
    int column = 0;
    for (int i = 0; i < variable_count(shader); i++)
        if (is_listed(shader, variable_at(shader, i)))
            column = MAX(column, (int)strlen(variable_at(shader, i)->name));
    puts(column ? "" : "\n  It has no parameters.");
    for (int i = 0; i < variable_count(shader); i++)
        if (is_listed(shader, variable_at(shader, i)))
            print_parameter(variable_at(shader, i), column);
}

bool describe_shader(const char *path, Error *error) {
    Step step;
    bool ok = step_parse(&step, &step_shader, path, "", error);
    if (ok)
        print_shader(step.loaded);
    step_free(&step);
    return ok;
}
