#include "base/overwrite.h"

#include "base/attributes.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_is_mount_point(const char *path) {
    struct statx status;
    return statx(AT_FDCWD, path, 0, 0, &status) == 0 &&
           status.stx_attributes & STATX_ATTR_MOUNT_ROOT;
}

static bool reserve_room(int fd, off_t size) {
    struct stat old;
    if (fstat(fd, &old) != 0)
        return false;
    int cause = size > old.st_size ? posix_fallocate(fd, old.st_size, size - old.st_size) : 0;
    if (cause != 0 && ftruncate(fd, old.st_size) == 0)
        errno = cause;
    return cause == 0;
}

static bool copy_content(int to, int from, off_t size) {
    for (off_t done = 0; done < size;)
        if (TEMP_FAILURE_RETRY(sendfile(to, from, &done, size - done)) <= 0)
            return false;
    return ftruncate(to, size) == 0 && fdatasync(to) == 0;
}

Overwrite overwrite_file(const char *path, int from, uint64_t fingerprint) {
    struct stat status;
    int to = fstat(from, &status) == 0 ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    if (to < 0)
        return OVERWRITE_NOT_BEGUN;
    Overwrite result = OVERWRITE_NOT_BEGUN;
    if (reserve_room(to, status.st_size)) {
        attributes_drop_stale(to);
        result = copy_content(to, from, status.st_size) ? OVERWRITE_DONE : OVERWRITE_PARTIAL;
    }
    if (result == OVERWRITE_DONE && fingerprint)
        attributes_stamp(to, fingerprint);
    int cause = errno;
    close(to);
    errno = cause;
    return result;
}
