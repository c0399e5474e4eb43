#include "base/attributes.h"

#include "base/fingerprint.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/xattr.h>

// The name and the value are short enough to fit in an inode of ext4, and so cost no block.
#define STAMP_NAME "user.fragfx.stamp"

enum { MAX_NAMES_BYTES = 4096 };

// A file manager may keep a preview in an attribute.
static bool describes_content(const char *name) {
    return strcmp(name, STAMP_NAME) == 0 || strcasestr(name, "thumb") ||
           strstr(name, "ResourceFork");
}

void attributes_copy(const char *path, int fd) {
    char names[MAX_NAMES_BYTES];
    char value[64 * KIB];
    fremovexattr(fd, "system.posix_acl_access"); // inherited from the folder
    ssize_t length = listxattr(path, names, sizeof names);
    for (const char *name = names; name < names + length; name += strlen(name) + 1) {
        ssize_t size = describes_content(name) ? -1 : getxattr(path, name, value, sizeof value);
        if (size >= 0)
            fsetxattr(fd, name, value, size, 0);
    }
}

void attributes_drop_stale(int fd) {
    char names[MAX_NAMES_BYTES];
    ssize_t length = flistxattr(fd, names, sizeof names);
    for (const char *name = names; name < names + length; name += strlen(name) + 1)
        if (describes_content(name))
            fremovexattr(fd, name);
}

static uint64_t stamp_of(const struct stat *file, uint64_t fingerprint) {
    fingerprint = fingerprint_add_number(fingerprint, file->st_size);
    fingerprint = fingerprint_add_number(fingerprint, file->st_mtim.tv_sec);
    return fingerprint_add_number(fingerprint, file->st_mtim.tv_nsec);
}

void attributes_stamp(int fd, uint64_t fingerprint) {
    struct stat file;
    if (fstat(fd, &file) != 0)
        return;
    uint64_t stamp = stamp_of(&file, fingerprint);
    fsetxattr(fd, STAMP_NAME, &stamp, sizeof stamp, 0);
}

StampCheck attributes_check_stamp(const char *path, uint64_t fingerprint) {
    uint64_t stamp = 0;
    struct stat file;
    ssize_t size = getxattr(path, STAMP_NAME, &stamp, sizeof stamp);
    if (size < 0 && errno == ENOTSUP)
        return STAMP_UNSUPPORTED;
    return size == sizeof stamp && stat(path, &file) == 0 && stamp == stamp_of(&file, fingerprint)
               ? STAMP_MATCHES
               : STAMP_DIFFERS;
}
