#include "job/inputs.h"

#include "base/paths.h"
#include "base/walk.h"
#include "codec/codec.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    uint64_t offset : 47; // in the names
    uint64_t relative : 16;
    uint64_t is_folder : 1;
} InputEntry;

static bool add_entry(Inputs *inputs, const char *path, const char *relative, bool is_folder,
                      Error *error) {
    InputEntry entry = {inputs->names.size, relative - path, is_folder};
    return blob_append(&inputs->names, (Bytes){(const uint8_t *)path, strlen(path) + 1}, error) &&
           BLOB_PUSH(&inputs->entries, entry, error);
}

// A file with an image's extension is added whatever its content, so that a broken one is reported.
static bool add_found(void *inputs, const char *path, const char *relative, bool is_folder,
                      Error *error) {
    Error ignored;
    return !(is_folder || format_of_path(path, &ignored) || file_is_image(path)) ||
           add_entry(inputs, path, relative, is_folder, error);
}

bool inputs_add(Inputs *inputs, const char *path, Scanning scanning, Error *error) {
    if (!path_is_folder(path))
        return add_entry(inputs, path, basename(path), false, error);
    return walk_folder(
        path, &(Walk){scanning.descends, scanning.skipped_folder, add_found, inputs, false}, error);
}

// Returns the part of the path after any leading slashes and the last "..", as tar does.
static const char *safe_end(const char *path) {
    const char *end = path;
    for (const char *part = path; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        bool is_dots = length <= 2 && strspn(part, ".") == length;
        if (is_dots && (length == 2 || part == end))
            end = part + length + strspn(part + length, "/");
        part += length;
    }
    return end;
}

// Editors add a byte-order mark and stray spaces, but a name may really end in those.
static const char *clean_line(char *line, size_t length, bool is_first) {
    while (length > 0 && strchr(" \t", line[length - 1]) && access(line, F_OK) != 0)
        line[--length] = '\0';
    Bytes rest = {(const uint8_t *)line, length};
    if (is_first)
        bytes_take(&rest, LITERAL("\uFEFF"));
    return (const char *)rest.data;
}

// A line ends with LF, CR or both.
static bool ends_line(FILE *file, int c) {
    int next = c == '\r' ? getc_unlocked(file) : '\n';
    if (next != '\n')
        ungetc(next, file);
    return c == '\r' || c == '\n';
}

// Returns the line's length, which stops at PATH_MAX, or -1 at the end.
static ssize_t read_line(FILE *file, bool nul_separated, char line[PATH_MAX + 1]) {
    ssize_t length = 0;
    int c = 0;
    while (length < PATH_MAX && (c = getc_unlocked(file)) != EOF &&
           !(nul_separated ? c == '\0' : ends_line(file, c)))
        line[length++] = (char)c;
    line[length] = '\0';
    return c == EOF && length == 0 ? -1 : length;
}

static bool read_list(Inputs *inputs, FILE *file, bool nul_separated, Error *error) {
    char line[PATH_MAX + 1] = "";
    ssize_t length = 0;
    for (size_t number = 1; (length = read_line(file, nul_separated, line)) >= 0; number++) {
        if (strlen(line) < (size_t)length)
            return FAIL(error, ERROR_USAGE,
                        "line %zu holds a NUL; give -0, or save the list as UTF-8", number);
        if (length == PATH_MAX)
            return FAIL(error, ERROR_USAGE, "entry %zu is too long for a path", number);
        const char *path = nul_separated ? line : clean_line(line, length, number == 1);
        if (*path && !add_entry(inputs, path, safe_end(path), false, error))
            return false;
    }
    return !ferror(file) || FAIL(error, ERROR_USAGE, "cannot read: %s", strerror(errno));
}

bool inputs_add_listed(Inputs *inputs, const char *list, bool nul_separated, Error *error) {
    // This reads a duplicate of standard input, because stdin's buffer and state would outlast the
    // command.
    FILE *file = list ? fopen(list, "re") : fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "r");
    bool ok = file ? read_list(inputs, file, nul_separated, error)
                   : FAIL(error, ERROR_USAGE, "cannot open: %s", strerror(errno));
    if (file)
        fclose(file);
    return ok || FAIL_IN(error, "%s", list ? list : "standard input");
}

size_t inputs_count(const Inputs *inputs) {
    return BLOB_COUNT(&inputs->entries, InputEntry);
}

Input inputs_get(const Inputs *inputs, size_t index) {
    InputEntry entry = BLOB_ITEMS(&inputs->entries, InputEntry)[index];
    const char *path = (const char *)inputs->names.data + entry.offset;
    return (Input){path, path + entry.relative, entry.is_folder};
}

void inputs_keep_shard(Inputs *inputs, int shard, int shards) {
    InputEntry *entries = BLOB_ITEMS(&inputs->entries, InputEntry);
    size_t kept = 0;
    for (size_t i = 0; i < inputs_count(inputs); i++)
        if (path_hash(inputs_get(inputs, i).relative) % shards == (uint64_t)shard)
            entries[kept++] = entries[i];
    inputs->entries.size = kept * sizeof(InputEntry);
}

void inputs_free(Inputs *inputs) {
    blob_free(&inputs->names);
    blob_free(&inputs->entries);
}
