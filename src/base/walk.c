#include "base/walk.h"

#include "base/blob.h"
#include "base/memory.h"
#include "base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

// DT_DIR, DT_LNK for a link to a folder, DT_REG for anything worth opening, or DT_UNKNOWN.
static int kind_of(const struct dirent *entry, const char *path) {
    struct stat status;
    if (entry->d_type == DT_DIR || entry->d_type == DT_REG)
        return entry->d_type;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return DT_DIR;
    // A broken link is for the caller to complain of.
    return stat(path, &status) != 0 || S_ISREG(status.st_mode) ? DT_REG
           : S_ISDIR(status.st_mode)                           ? DT_LNK
                                                               : DT_UNKNOWN;
}

static bool is_skipped(const Walk *walk, const char *path) {
    char canonical[PATH_MAX];
    return walk->skipped_folder && path_canonical(path, canonical) &&
           strcmp(canonical, walk->skipped_folder) == 0;
}

// `folder` ends with a slash, and so do those added to `pending`, each followed by a NUL.
static bool list_folder(const char *folder, size_t root_length, const Walk *walk, Blob *pending,
                        Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_shown, by_name);
    if (count < 0)
        return errno == ENOMEM ? FAIL_MEMORY(error)
                               : walk->visit(walk->self, folder, folder + root_length, true, error);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX + NAME_MAX + 2];
        size_t length = snprintf(path, sizeof path, "%s%s", folder, entries[i]->d_name);
        int kind = ok ? kind_of(entries[i], path) : DT_UNKNOWN;
        if (kind == DT_REG || (kind == DT_LNK && walk->visits_folder_links))
            ok = walk->visit(walk->self, path, path + root_length, kind == DT_LNK, error);
        if (kind == DT_DIR && walk->descends && !is_skipped(walk, path))
            ok = blob_append(pending, (Bytes){(uint8_t *)path, length}, error) &&
                 blob_append(pending, LITERAL("/\0"), error);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool walk_folder(const char *folder, const Walk *walk, Error *error) {
    Blob pending = {0};
    bool has_slash = folder[strlen(folder) - 1] == '/';
    bool ok = blob_append(&pending, bytes_of_text(folder), error) &&
              blob_append(&pending, has_slash ? LITERAL("\0") : LITERAL("/\0"), error);
    for (size_t next = 0; ok && next < pending.size;) {
        // A copy, as the list moves when it grows.
        char *current = format_text(error, "%s", (char *)pending.data + next);
        ok = current && list_folder(current, strlen(folder) + !has_slash, walk, &pending, error);
        next += ok ? strlen(current) + 1 : 0;
        free(current);
    }
    blob_free(&pending);
    return ok;
}
