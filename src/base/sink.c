#include "base/sink.h"

#include "base/memory.h"
#include "base/paths.h"
#include "base/temporaries.h"

#include <errno.h>
#include <fcntl.h>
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

// Only while the temporaries are held.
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
    temporaries_add(sink->temporary);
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
    sigset_t signals;
    temporaries_hold(&signals);
    int fd = name_temporary(sink)
                 ? open(sink->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode)
                 : -1;
    temporaries_release(&signals);
    return fd;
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
    int descriptor = path ? path_descriptor(path) : STDOUT_FILENO;
    if (descriptor >= 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return -1;
    }
    if (descriptor >= 0)
        return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return -1;
    if (exists && !S_ISREG(old.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    // Renaming would get round a file's write protection.
    if ((exists && access(path, W_OK) != 0) || !path_follow_links(path, sink->target))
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
    if (!sink->replaces)
        widen_pipe(fd);
    setvbuf(sink->file, sink->buffer, _IOFBF, sizeof sink->buffer);
    return sink;
}

Sink *sink_open_with_folders(const char *path, Error *error) {
    if (path_make_parents(path))
        return sink_open(path, error);
    error_from_errno(error, "cannot make its folder");
    return NULL;
}

static ssize_t append_to_blob(void *blob, const char *data, size_t size) {
    Error ignored; // errno says it too
    return blob_append(blob, (Bytes){(const uint8_t *)data, size}, &ignored) ? (ssize_t)size : 0;
}

Sink *sink_open_blob(Blob *blob, Error *error) {
    Sink *sink = allocate(1, sizeof *sink, error);
    if (sink)
        sink->file = fopencookie(blob, "w", (cookie_io_functions_t){.write = append_to_blob});
    if (sink && sink->file)
        return sink;
    (void)FAIL_MEMORY(error);
    free(sink);
    return NULL;
}

FILE *sink_stream(Sink *sink) {
    return sink->file;
}

bool sink_write(Sink *sink, const void *data, size_t size, Error *error) {
    return size == 0 || fwrite(data, size, 1, sink->file) == 1 || FAIL_ERRNO(error, "cannot write");
}

bool sink_copy(Sink *sink, Source *source, Error *error) {
    for (Bytes bytes; (bytes = source_peek(source, 1)).size > 0; source_skip(source, bytes.size))
        if (!sink_write(sink, bytes.data, bytes.size, error))
            return false;
    return !source_has_failed(source) || source_fail(source, error);
}

bool sink_flush(Sink *sink, Error *error) {
    return (fflush(sink->file) == 0 && !ferror(sink->file)) || FAIL_ERRNO(error, "cannot write");
}

static bool link_as(const Sink *sink, const char *path) {
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", fileno(sink->file));
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

static bool close_file(Sink *sink) {
    int status = fclose(sink->file);
    sink->file = NULL;
    return status == 0;
}

static void forget_temporary(Sink *sink) {
    temporaries_forget(sink->temporary);
    sink->temporary[0] = '\0';
}

// Only a rename can replace a file. Network file systems report a full disk only on closing, so
// that comes first; but a file without a name can only be linked while it is open.
static bool put_in_place(Sink *sink) {
    if (!sink->temporary[0] && link_as(sink, sink->target)) {
        if (close_file(sink))
            return true;
        int cause = errno;
        unlink(sink->target);
        errno = cause;
        return false;
    }
    if ((!sink->temporary[0] && !(name_temporary(sink) && link_as(sink, sink->temporary))) ||
        !close_file(sink) || rename(sink->temporary, sink->target) != 0)
        return false;
    forget_temporary(sink);
    return true;
}

bool sink_commit(Sink *sink, bool durably, Error *error) {
    if (!sink_flush(sink, error))
        return false;
    if (durably && fdatasync(fileno(sink->file)) != 0)
        return FAIL_ERRNO(error, "cannot write");
    sigset_t signals;
    temporaries_hold(&signals);
    bool ok = (sink->replaces ? put_in_place(sink) : close_file(sink)) ||
              FAIL_ERRNO(error, "cannot write");
    temporaries_release(&signals);
    return ok;
}

void sink_close(Sink *sink) {
    if (!sink)
        return;
    if (sink->file)
        fclose(sink->file);
    if (sink->temporary[0]) {
        sigset_t signals;
        temporaries_hold(&signals);
        unlink(sink->temporary);
        forget_temporary(sink);
        temporaries_release(&signals);
    }
    free(sink);
}
