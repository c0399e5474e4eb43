#include "base/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_beside(const char *file, const char *name, char path[PATH_MAX]) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && name[0] != '/' ? (int)(slash - file) + 1 : 0;
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%.*s%s", folder_length, file, name) < PATH_MAX;
}

bool path_join(const char *folder, const char *name, char path[PATH_MAX]) {
    bool has_slash = !*folder || folder[strlen(folder) - 1] == '/';
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s%s%s", folder, has_slash ? "" : "/", name) < PATH_MAX;
}

const char *path_extension(const char *path) {
    const char *name = basename(path);
    const char *dot = strrchr(name + strspn(name, "."), '.');
    return dot ? dot + 1 : NULL;
}

static int descriptor_named(const char *path) {
    Bytes rest = bytes_of_text(path);
    bool is_in_folder =
        bytes_take(&rest, LITERAL("/dev/fd/")) || bytes_take(&rest, LITERAL("/proc/self/fd/"));
    const char *digits = (const char *)rest.data;
    return is_in_folder && rest.size > 0 && rest.size < 10 &&
                   strspn(digits, "0123456789") == rest.size
               ? (int)strtol(digits, NULL, 10)
               : -1;
}

bool path_follow_links(const char *path, char target[PATH_MAX]) {
    if (!path_beside("", path, target))
        return false;
    for (int depth = 0; depth < MAXSYMLINKS; depth++) {
        char link[PATH_MAX];
        char next[PATH_MAX];
        ssize_t length =
            descriptor_named(target) >= 0 ? -1 : readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        if (!path_beside(target, link, next))
            return false;
        memcpy(target, next, PATH_MAX);
    }
    errno = ELOOP;
    return false;
}

int path_descriptor(const char *path) {
    char target[PATH_MAX];
    return path_follow_links(path, target) ? descriptor_named(target) : -1;
}

bool path_canonical(const char *path, char canonical[PATH_MAX]) {
    char rest[PATH_MAX];
    if (realpath(path, canonical))
        return true;
    if (!path_follow_links(path, rest) || !realpath(rest[0] == '/' ? "/" : ".", canonical))
        return false;
    // A component at a time, as ".." may lead back out of a folder that is still to be made.
    char *position = NULL;
    for (char *part = strtok_r(rest, "/", &position); part; part = strtok_r(NULL, "/", &position)) {
        char joined[PATH_MAX];
        char *last = strrchr(canonical, '/');
        errno = ENAMETOOLONG;
        if (strcmp(part, "..") == 0)
            last[last == canonical] = '\0';
        else if (snprintf(joined, sizeof joined, "%s/%s", canonical[1] ? canonical : "", part) >=
                 PATH_MAX)
            return false;
        else if (strcmp(part, ".") != 0 && !realpath(joined, canonical))
            memcpy(canonical, joined, strlen(joined) + 1);
    }
    return true;
}

bool path_is_inside(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (length == 1 || path[length] == '/' || !path[length]);
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool paths_are_one_file(const char *input, const char *output) {
    struct stat from;
    struct stat to;
    return (input ? stat(input, &from) : fstat(STDIN_FILENO, &from)) == 0 &&
           S_ISREG(from.st_mode) && (output ? stat(output, &to) : fstat(STDOUT_FILENO, &to)) == 0 &&
           from.st_dev == to.st_dev && from.st_ino == to.st_ino;
}

bool path_make_parents(const char *path) {
    char folder[PATH_MAX];
    if (!path_beside(path, ".", folder))
        return false;
    if (path_is_folder(folder))
        return true;
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}

uint64_t path_hash(const char *path) {
    uint64_t hash = 0xCBF29CE484222325;
    for (; *path; path++)
        hash = (hash ^ (uint8_t)*path) * 0x100000001B3;
    // FNV's low bits depend only on the low bits of each byte.
    return hash ^ hash >> 32;
}
