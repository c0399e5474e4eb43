#include "steps/neighborhood/kernel.h"

#include "base/embedded.h"
#include "base/fingerprint.h"
#include "base/names.h"
#include "base/number.h"
#include "base/paths.h"
#include "base/text_file.h"
#include "effect/weights.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool load_file(const char *path, Kernel *kernel, Error *error) {
    uint64_t fingerprint = fingerprint_of_file(path);
    char *text = text_file_read(path, MIB, error);
    bool ok = text && kernel_parse(text, path, kernel, error);
    kernel->files_fingerprint = fingerprint;
    free(text);
    return ok;
}

// "3x3.txt" starts with a number too.
static bool looks_like_numbers(const char *source) {
    double first = 0;
    const char *end = number_scan(source + strspn(source, " \t\n[{("), &first);
    return end && (!*end || strpbrk(end, ",; \t\n"));
}

bool kernel_load(const char *source, const char *beside, Kernel *kernel, Error *error) {
    kernel->files_fingerprint = 0;
    kernel->is_unknown = false;
    Suggestion suggestion = {.typed = source};
    for (const EmbeddedFile *named = embedded_kernels; named->name; named++) {
        if (names_match_loosely(named->name, source))
            return kernel_parse(named->text, named->name, kernel, error);
        suggestion_offer(&suggestion, named->name);
    }
    char path[PATH_MAX];
    if (*source && path_beside(beside, source, path) &&
        (access(path, F_OK) == 0 || errno == EACCES))
        return load_file(path, kernel, error);
    if (looks_like_numbers(source))
        return kernel_parse(source, NULL, kernel, error);
    kernel->is_unknown = true;
    if (suggestion.best)
        return FAIL(error, ERROR_USAGE, "%s: no such kernel or file; did you mean %s?", source,
                    suggestion.best);
    return FAIL(error, ERROR_USAGE, "%s: no such kernel or file; 'fragfx list' names the kernels",
                *source ? source : "''");
}

double kernel_default_divisor(const Kernel *kernel) {
    int taps = kernel->width * kernel->height;
    double sum = weights_sum(kernel->weights, taps);
    // Decimal numbers that cancel exactly leave a small remainder in binary.
    return sum > weights_magnitude(kernel->weights, taps) * 1e-12 ? sum : 1;
}
