#include "base/sink.h"

#include "base/memory.h"
#include "base/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

struct Sink {
    FILE *file;
    bool replaces;            // false for a stream
    char target[PATH_MAX];    // with links resolved
    char temporary[PATH_MAX]; // empty while the file has no name
    char buffer[32 * KIB];
};

// A signal handler can reach nothing but globals.
static _Atomic(const char *) temporaries[MAX_WORKERS];

static void swap_temporary(const char *from, const char *to) {
    for (int i = 0; i < COUNT(temporaries); i++) {
        const char *expected = from;
        if (atomic_compare_exchange_strong(&temporaries[i], &expected, to))
            return;
    }
}

void sink_remove_temporaries(void) {
    for (int i = 0; i < COUNT(temporaries); i++) {
        const char *path = atomic_load(&temporaries[i]);
        if (path)
            unlink(path);
    }
}

// Writes the path of `name` in the folder of `file`.
static bool path_beside(const char *file, const char *name, char path[PATH_MAX]) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && name[0] != '/' ? (int)(slash - file) + 1 : 0;
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%.*s%s", folder_length, file, name) < PATH_MAX;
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

// It stops at a descriptor's name, as what that links to may be deleted, or open for appending.
// realpath() would refuse a link whose target does not exist yet.
static bool follow_links(const char *path, char target[PATH_MAX]) {
    if (!path_beside("", path, target))
        return false;
    for (int depth = 0; depth < MAXSYMLINKS; depth++) {
        char link[PATH_MAX] = {0};
        char next[PATH_MAX];
        if (descriptor_named(target) >= 0 || readlink(target, link, sizeof link - 1) < 0)
            return true;
        if (!path_beside(target, link, next))
            return false;
        memcpy(target, next, PATH_MAX);
    }
    errno = ELOOP;
    return false;
}

static bool name_temporary(Sink *sink) {
    unsigned long long random = 0;
    char name[32];
    if (getrandom(&random, sizeof random, 0) < 0)
        return false;
    snprintf(name, sizeof name, ".fragfx-%016llx", random);
    if (!path_beside(sink->target, name, sink->temporary)) {
        sink->temporary[0] = '\0';
        return false;
    }
    swap_temporary(NULL, sink->temporary);
    return true;
}

// A file without a name leaves nothing behind even after SIGKILL, but not every file system has
// them, and naming one takes /proc.
static int create_temporary(Sink *sink, mode_t mode) {
    char folder[PATH_MAX];
    if (access("/proc/self/fd", X_OK) == 0 && path_beside(sink->target, ".", folder)) {
        int fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
        if (fd >= 0)
            return fd;
    }
    return name_temporary(sink)
               ? open(sink->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode)
               : -1;
}

int sink_descriptor(const char *path) {
    char target[PATH_MAX];
    return !path ? STDOUT_FILENO : follow_links(path, target) ? descriptor_named(target) : -1;
}

// Access control lists are among these. A file system that has none just refuses.
static void copy_attributes(const char *path, int fd) {
    char names[4096];
    char value[64 * KIB];
    fremovexattr(fd, "system.posix_acl_access"); // inherited from the folder
    ssize_t length = listxattr(path, names, sizeof names);
    for (const char *name = names; name < names + length; name += strlen(name) + 1) {
        ssize_t size = getxattr(path, name, value, sizeof value);
        // A file manager may keep a preview in one.
        if (size >= 0 && !strcasestr(name, "thumb") && !strstr(name, "ResourceFork"))
            fsetxattr(fd, name, value, size, 0);
    }
}

static int open_destination(Sink *sink, const char *path) {
    int descriptor = sink_descriptor(path);
    if (descriptor >= 0)
        return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return -1;
    if (exists && !S_ISREG(old.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    // Renaming would get round a file's write protection.
    if ((exists && access(path, W_OK) != 0) || !follow_links(path, sink->target))
        return -1;
    sink->replaces = true;
    int fd = create_temporary(sink, exists ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (fd >= 0 && exists) {
        // Only root may give a file away. If even the group cannot be kept, its rights must not
        // pass to ours.
        bool same_group =
            fchown(fd, old.st_uid, old.st_gid) == 0 || fchown(fd, -1, old.st_gid) == 0;
        copy_attributes(path, fd);
        fchmod(fd, old.st_mode & (same_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
    }
    return fd;
}

Sink *sink_open(const char *path, Error *error) {
    Sink *sink = allocate(1, sizeof *sink, error);
    if (!sink)
        return NULL;
    int fd = open_destination(sink, path);
    sink->file = fd < 0 ? NULL : fdopen(fd, "w");
    if (!sink->file) {
        error_from_errno(error, "cannot write");
        if (fd >= 0)
            close(fd);
        sink_close(sink);
        return NULL;
    }
    setvbuf(sink->file, sink->buffer, _IOFBF, sizeof sink->buffer);
    return sink;
}

bool sink_write(Sink *sink, const void *data, size_t size, Error *error) {
    return size == 0 || fwrite(data, size, 1, sink->file) == 1 || FAIL_ERRNO(error, "cannot write");
}

static bool link_temporary(Sink *sink) {
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", fileno(sink->file));
    return name_temporary(sink) &&
           linkat(AT_FDCWD, self, AT_FDCWD, sink->temporary, AT_SYMLINK_FOLLOW) == 0;
}

static void forget_temporary(Sink *sink) {
    swap_temporary(sink->temporary, NULL);
    sink->temporary[0] = '\0';
}

bool sink_commit(Sink *sink, bool durably, Error *error) {
    if (fflush(sink->file) != 0 || (durably && fdatasync(fileno(sink->file)) != 0) ||
        (sink->replaces && !sink->temporary[0] && !link_temporary(sink)))
        return FAIL_ERRNO(error, "cannot write");
    // Network file systems report a full disk only on closing.
    int closed = fclose(sink->file);
    sink->file = NULL;
    if (closed != 0 || (sink->replaces && rename(sink->temporary, sink->target) != 0))
        return FAIL_ERRNO(error, "cannot write");
    forget_temporary(sink);
    return true;
}

void sink_close(Sink *sink) {
    if (!sink)
        return;
    if (sink->file)
        fclose(sink->file);
    if (sink->temporary[0]) {
        unlink(sink->temporary);
        forget_temporary(sink);
    }
    free(sink);
}
