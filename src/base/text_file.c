#include "base/text_file.h"

#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_FILE_BYTES MIB

static bool read_bytes(const char *path, char *text, Error *error) {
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
    if (size > MAX_FILE_BYTES)
        return FAIL(error, ERROR_USAGE, "%s: it may hold at most 1 MiB", path);
    text[size] = '\0';
    return true;
}

char *text_file_read(const char *path, Error *error) {
    char *text = allocate_raw(MAX_FILE_BYTES + 1, 1, error);
    if (!text || !read_bytes(path, text, error)) {
        free(text);
        return NULL;
    }
    Bytes rest = bytes_of_text(text);
    bytes_take(&rest, LITERAL("\uFEFF"));
    char *kept = text;
    for (const char *c = (const char *)rest.data; *c; c++)
        if (*c != '\r' || c[1] != '\n')
            *kept++ = *c == '\r' ? '\n' : *c;
    *kept = '\0';
    return text;
}
