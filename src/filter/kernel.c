#include "filter/kernel.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/number.h"
#include "filter/weights.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_FILE_BYTES MIB

static bool read_text(const char *path, char *text, Error *error) {
    FILE *file = fopen(path, "re");
    if (!file)
        return FAIL(error, ERROR_USAGE, "%s: cannot open: %s", path, strerror(errno));
    size_t size = fread(text, 1, MAX_FILE_BYTES + 1, file);
    int read_errno = ferror(file) ? errno : 0;
    fclose(file);
    if (read_errno)
        return FAIL(error, ERROR_USAGE, "%s: cannot read: %s", path, strerror(read_errno));
    if (memchr(text, '\0', size))
        return FAIL(error, ERROR_USAGE, "%s: not UTF-8 text; save it as UTF-8, not UTF-16", path);
    return size <= MAX_FILE_BYTES ||
           FAIL(error, ERROR_USAGE, "%s: a kernel file may hold at most 1 MiB", path);
}

static bool load_file(const char *path, Kernel *kernel, Error *error) {
    char *text = allocate(MAX_FILE_BYTES + 1, 1, error);
    bool ok = text && read_text(path, text, error) && kernel_parse(text, path, kernel, error);
    free(text);
    return ok;
}

// "3x3.txt" starts with a number too.
static bool looks_like_numbers(const char *source) {
    double first = 0;
    const char *end = number_scan(source + strspn(source, " \t\n[{("), &first);
    return end && (!*end || strpbrk(end, ",; \t\n"));
}

bool kernel_load(const char *source, Kernel *kernel, Error *error) {
    Suggestion suggestion = {.typed = source};
    for (const EmbeddedFile *named = embedded_kernels; named->name; named++) {
        if (names_match_loosely(named->name, source))
            return kernel_parse(named->text, named->name, kernel, error);
        suggestion_offer(&suggestion, named->name);
    }
    if (access(source, F_OK) == 0 || errno == EACCES)
        return load_file(source, kernel, error);
    if (looks_like_numbers(source))
        return kernel_parse(source, NULL, kernel, error);
    if (suggestion.best)
        return FAIL(error, ERROR_USAGE, "%s: no such kernel or file; did you mean %s?", source,
                    suggestion.best);
    return FAIL(error, ERROR_USAGE, "%s: no such kernel or file; 'fragfx list' names the kernels",
                *source ? source : "''");
}

double kernel_default_divisor(const Kernel *kernel) {
    int taps = kernel->width * kernel->height;
    double sum = weights_sum(kernel->weights, taps);
    // Decimals that cancel on paper leave a trace in binary.
    return sum > weights_magnitude(kernel->weights, taps) * 1e-12 ? sum : 1;
}
