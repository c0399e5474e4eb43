#include "base/text_file.h"

#include "base/blob.h"

#include <errno.h>
#include <stdio.h>

static bool read_bytes(FILE *file, size_t limit, Blob *text, Error *error) {
    uint8_t part[16 * KIB];
    for (size_t size = sizeof part; size == sizeof part;) {
        size = fread(part, 1, sizeof part, file);
        if (ferror(file))
            return FAIL(error, ERROR_USAGE, "cannot read: %s", strerror(errno));
        if (memchr(part, '\0', size))
            return FAIL(error, ERROR_USAGE, "not UTF-8 text; save it as UTF-8, not UTF-16");
        if (text->size + size > limit)
            return FAIL(error, ERROR_USAGE, "it may hold at most %zu MiB", limit / MIB);
        if (!blob_append(text, (Bytes){part, size}, error))
            return false;
    }
    return true;
}

char *text_file_read(const char *path, size_t limit, Error *error) {
    Blob blob = {0};
    FILE *file = fopen(path, "re");
    bool ok = file ? read_bytes(file, limit, &blob, error)
                   : FAIL(error, ERROR_USAGE, "cannot open: %s", strerror(errno));
    if (file)
        fclose(file);
    if (!ok) {
        error_prefix(error, "%s", path);
        blob_free(&blob);
        return NULL;
    }
    char *text = (char *)blob.data;
    Bytes rest = bytes_of_text(text);
    bytes_take(&rest, LITERAL("\uFEFF"));
    char *kept = text;
    for (const char *c = (const char *)rest.data; *c; c++)
        if (*c != '\r' || c[1] != '\n')
            *kept++ = *c == '\r' ? '\n' : *c;
    *kept = '\0';
    return text;
}
