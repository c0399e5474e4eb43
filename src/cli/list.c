// fragfx list [NAME]
#include "base/embedded.h"
#include "base/names.h"
#include "cli/commands.h"
#include "cli/describe.h"
#include "cli/describe_shader.h"
#include "cli/report.h"
#include "steps/neighborhood/kernel.h"
#include "steps/steps.h"

#include <string.h>

static void list_everything(void) {
    puts("Steps:");
    describe_steps();
    puts("\nKernels, for --kernel NAME:");
    for (const EmbeddedFile *kernel = embedded_kernels; kernel->name; kernel++) {
        // Each file opens with a comment that says what it does.
        const char *comment = kernel->text + strspn(kernel->text, "# ");
        char summary[80];
        snprintf(summary, sizeof summary, "%.*s", (int)strcspn(comment, "\n"), comment);
        describe_row(kernel->name, summary);
    }
}

// The output is itself a valid kernel file.
static void print_kernel(const Kernel *kernel) {
    printf("# %dx%d, divisor %.12g\n", kernel->width, kernel->height,
           kernel_default_divisor(kernel));
    int column = 0;
    for (int i = 0; i < kernel->width * kernel->height; i++)
        column = MAX(column, snprintf(NULL, 0, "%.12g", kernel->weights[i]));
    const char *row_end = kernel->height == 1 ? ";\n" : "\n";
    for (int i = 0; i < kernel->width * kernel->height; i++)
        printf("%*.12g%s", column, kernel->weights[i], (i + 1) % kernel->width ? " " : row_end);
}

static bool list_one(const char *name, Error *error) {
    Suggestion suggestion = {.typed = name + strspn(name, "-")};
    const StepKind *kind = step_kind_find(suggestion.typed);
    if (kind) {
        describe_step(kind);
        return true;
    }
    if (looks_like_shader(name))
        return describe_shader(name, error);
    Kernel kernel;
    if (kernel_load(name, "", &kernel, error)) {
        print_kernel(&kernel);
        return true;
    }
    for (const StepKind *const *other = step_kinds; *other; other++)
        suggestion_offer(&suggestion, (*other)->name);
    return suggestion.best && kernel.is_unknown &&
           FAIL(error, ERROR_USAGE, "%s: no such step; did you mean %s?", name, suggestion.best);
}

int command_list(char *const *words) {
    Error error;
    bool ok = true;
    words += words[0] && strcmp(words[0], "--") == 0;
    if (!words[0])
        list_everything();
    else
        ok = words[1] ? FAIL(&error, ERROR_USAGE, "%s: list takes one name", words[1])
                      : list_one(words[0], &error);
    return ok ? 0 : report_error(&error);
}

// For man/render and docs/draw-gallery: a line a step, with its family, its name and its example.
int command_step_examples(void) {
    static const char *const families[] = {"color", "neighborhood", "geometry", "shader"};
    for (const StepKind *const *kind = step_kinds; *kind; kind++) {
        const char *example = (*kind)->example;
        bool is_attached = !step_kind_needs_value(*kind) && *example && *example != ' ';
        printf("%s %s --%s%s%s\n", families[(*kind)->family], (*kind)->name, (*kind)->name,
               is_attached ? "=" : " ", example);
    }
    return 0;
}
