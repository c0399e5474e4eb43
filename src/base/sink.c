#include "base/sink.h"

#include "base/attributes.h"
#include "base/memory.h"
#include "base/overwrite.h"
#include "base/paths.h"
#include "base/temporaries.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum {
    SINK_STREAM,
    SINK_BESIDE,  // a temporary file in the target's folder
    SINK_SCRATCH, // a temporary file elsewhere, for a mount point in a read-only folder
    SINK_SKIPPED
} SinkKind;

struct Sink {
    FILE *file;
    SinkOptions options;
    SinkKind kind;
    char target[PATH_MAX];    // with links resolved
    char temporary[PATH_MAX]; // empty while the file has no name
    char buffer[32 * KIB];
};

// Call this only while signals are held off, as base/temporaries.h describes.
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
    if (exists && sink->options.keeps_existing) {
        sink->kind = SINK_SKIPPED;
        return open("/dev/null", O_WRONLY | O_CLOEXEC);
    }
    // Renaming would get round a file's write protection.
    if ((exists && access(path, W_OK) != 0) || !path_follow_links(path, sink->target))
        return -1;
    sink->kind = SINK_BESIDE;
    int fd = create_temporary(sink, exists ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (fd < 0 && exists && path_is_mount_point(sink->target)) {
        sink->kind = SINK_SCRATCH;
        return temporaries_open_scratch();
    }
    if (fd >= 0 && exists) {
        // Only root may give a file away. If even the group cannot be kept, its rights must not
        // pass to ours.
        bool same_group =
            fchown(fd, old.st_uid, old.st_gid) == 0 || fchown(fd, -1, old.st_gid) == 0;
        attributes_copy(path, fd);
        fchmod(fd, old.st_mode & (same_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
    }
    return fd;
}

Sink *sink_open_with(const char *path, SinkOptions options, Error *error) {
    if (options.makes_folders && !path_make_parents(path)) {
        error_from_errno(error, "cannot make its folder");
        return NULL;
    }
    Sink *sink = allocate(1, sizeof *sink, error);
    if (!sink)
        return NULL;
    sink->options = options;
    int fd = open_destination(sink, path);
    sink->file = fd < 0 ? NULL : fdopen(fd, "w");
    if (!sink->file) {
        error_from_errno(error, "cannot write");
        if (fd >= 0)
            close(fd);
        sink_close(sink);
        return NULL;
    }
    if (sink->kind == SINK_STREAM)
        widen_pipe(fd);
    setvbuf(sink->file, sink->buffer, _IOFBF, sizeof sink->buffer);
    return sink;
}

Sink *sink_open(const char *path, Error *error) {
    return sink_open_with(path, (SinkOptions){0}, error);
}

Sink *sink_open_with_folders(const char *path, Error *error) {
    return sink_open_with(path, (SinkOptions){.makes_folders = true}, error);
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

bool sink_rewrite(Sink *sink, uint64_t offset, Bytes bytes, Error *error) {
    return sink_flush(sink, error) && (pwrite(fileno(sink->file), bytes.data, bytes.size,
                                              (off_t)offset) == (ssize_t)bytes.size ||
                                       FAIL_ERRNO(error, "cannot write"));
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

// If the copy breaks off, a temporary file with a name is the only whole one, so it stays.
static bool overwrite_target(Sink *sink, int from, Error *error) {
    Overwrite result = overwrite_file(sink->target, from, sink->options.fingerprint);
    if (result != OVERWRITE_PARTIAL)
        return result == OVERWRITE_DONE || FAIL_ERRNO(error, "cannot write");
    error_set(error, ERROR_IMAGE, "cannot write: %s; it is left damaged%s%s", strerror(errno),
              sink->temporary[0] ? ", and the whole result is in " : "", sink->temporary);
    if (sink->temporary[0])
        forget_temporary(sink);
    return false;
}

// NFS cannot rename without replacing, but a link never replaces.
static bool rename_if_absent(Sink *sink, Error *error) {
    if (renameat2(AT_FDCWD, sink->temporary, AT_FDCWD, sink->target, RENAME_NOREPLACE) == 0) {
        forget_temporary(sink);
        return true;
    }
    if (errno != EEXIST && link(sink->temporary, sink->target) == 0)
        return true;
    if (errno != EEXIST)
        return FAIL_ERRNO(error, "cannot write");
    sink->kind = SINK_SKIPPED;
    return true;
}

static bool rename_or_overwrite(Sink *sink, Error *error) {
    if (rename(sink->temporary, sink->target) == 0) {
        forget_temporary(sink);
        return true;
    }
    int from = errno == EBUSY ? open(sink->temporary, O_RDONLY | O_CLOEXEC) : -1;
    if (from < 0)
        return FAIL_ERRNO(error, "cannot write");
    bool ok = overwrite_target(sink, from, error);
    close(from);
    return ok;
}

// Only a rename can replace a file. Network file systems report a full disk only on closing, so
// that comes first; but a file without a name can only be linked while it is open.
static bool put_in_place(Sink *sink, Error *error) {
    if (sink->options.fingerprint)
        attributes_stamp(fileno(sink->file), sink->options.fingerprint);
    if (!sink->temporary[0] && link_as(sink, sink->target)) {
        if (close_file(sink))
            return true;
        error_from_errno(error, "cannot write");
        unlink(sink->target);
        return false;
    }
    if ((!sink->temporary[0] && !(name_temporary(sink) && link_as(sink, sink->temporary))) ||
        !close_file(sink))
        return FAIL_ERRNO(error, "cannot write");
    return (sink->options.keeps_existing ? rename_if_absent : rename_or_overwrite)(sink, error);
}

bool sink_commit(Sink *sink, bool durably, Error *error) {
    if (!sink_flush(sink, error))
        return false;
    if (durably && fdatasync(fileno(sink->file)) != 0)
        return FAIL_ERRNO(error, "cannot write");
    sigset_t signals;
    temporaries_hold(&signals);
    bool ok = sink->kind == SINK_BESIDE    ? put_in_place(sink, error)
              : sink->kind == SINK_SCRATCH ? overwrite_target(sink, fileno(sink->file), error)
                                           : close_file(sink) || FAIL_ERRNO(error, "cannot write");
    temporaries_release(&signals);
    return ok;
}

bool sink_was_skipped(const Sink *sink) {
    return sink->kind == SINK_SKIPPED;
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
