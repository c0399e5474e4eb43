#include "base/source.h"

#include "base/memory.h"
#include "base/temporaries.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct Source {
    int fd;
    bool owns_fd;
    bool ended;
    int read_errno;
    size_t start, end; // the unread part of the buffer
    uint64_t total;    // of bytes read into the buffer, or past it
    bool is_file;
    off_t position; // of the byte after the buffer, in the file or else in the spool
    // The spool is a temporary file of what a pipe has given but the readers may still want. Unless
    // it is empty, it also holds the unread part of the buffer, just before `position`.
    int spool; // or -1
    off_t spool_size;
    bool keeps_all; // the spool gets every byte, and is never emptied
    off_t origin;   // of a file: the offset at which source_taken() is 0
    off_t size;     // of a file, when it was opened
    uint8_t buffer[2 * SOURCE_MAX_PEEK];
};

Source *source_open(const char *path, Error *error) {
    Source *source = allocate(1, sizeof *source, error);
    if (!source)
        return NULL;
    source->spool = -1;
    source->owns_fd = path != NULL;
    source->fd = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (source->fd < 0) {
        error_from_errno(error, "cannot open");
        free(source);
        return NULL;
    }
    struct stat status;
    source->is_file = fstat(source->fd, &status) == 0 && S_ISREG(status.st_mode);
    if (!source->is_file)
        widen_pipe(source->fd);
    source->position = source->origin = source->is_file ? lseek(source->fd, 0, SEEK_CUR) : 0;
    source->size = source->is_file ? status.st_size : 0;
    return source;
}

void source_close(Source *source) {
    if (source && source->owns_fd)
        close(source->fd);
    if (source && source->spool >= 0)
        close(source->spool);
    free(source);
}

// Returns 0 once the input has ended or failed.
static size_t read_input(Source *source, uint8_t *data, size_t size) {
    ssize_t got = source->ended ? 0 : TEMP_FAILURE_RETRY(read(source->fd, data, size));
    if (got < 0)
        source->read_errno = errno;
    source->ended = got <= 0;
    return got < 0 ? 0 : (size_t)got;
}

#define FAIL_SPOOL(error) FAIL_ERRNO(error, "cannot keep the piped image in $TMPDIR or /tmp")

static bool append_to_spool(Source *source, const uint8_t *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t put = pwrite(source->spool, data + done, size - done, source->spool_size);
        if (put < 0)
            return false;
        done += put;
        source->spool_size += put;
    }
    return true;
}

static size_t read_spool(Source *source, uint8_t *data, size_t size) {
    size = MIN(size, (size_t)(source->spool_size - source->position));
    ssize_t got = pread(source->spool, data, size, source->position);
    if (got <= 0)
        source->read_errno = got < 0 ? errno : EIO;
    return got < 0 ? 0 : (size_t)got;
}

static size_t read_pipe(Source *source, uint8_t *data, size_t size) {
    if (source->position < source->spool_size)
        return read_spool(source, data, size);
    size_t got = read_input(source, data, size);
    if (!source->keeps_all) {
        source->position = source->spool_size = 0;
    } else if (!append_to_spool(source, data, got)) {
        source->read_errno = errno;
        source->ended = true;
        return 0;
    }
    return got;
}

static size_t read_some(Source *source, uint8_t *data, size_t size) {
    size_t got = (source->is_file ? read_input : read_pipe)(source, data, size);
    if (source->is_file || source->spool_size > 0)
        source->position += (off_t)got;
    source->total += got;
    return got;
}

// Reads the pipe until the spool holds `ahead` bytes beyond the buffer, or the input ends.
static bool fill_spool(Source *source, uint64_t ahead, Error *error) {
    if (source->spool < 0)
        source->spool = temporaries_open_scratch();
    bool ok = source->spool >= 0;
    if (ok && source->spool_size == 0) {
        ok = append_to_spool(source, source->buffer + source->start, source->end - source->start);
        source->position = source->spool_size;
    }
    while (ok && (uint64_t)(source->spool_size - source->position) < ahead && !source->ended) {
        uint8_t chunk[SOURCE_MAX_PEEK];
        ok = append_to_spool(source, chunk, read_input(source, chunk, sizeof chunk));
    }
    return ok || FAIL_SPOOL(error);
}

bool source_look_ahead(Source *source, uint64_t offset, void *data, size_t size, bool *found,
                       Error *error) {
    size_t buffered = source->end - source->start;
    size_t near = offset < buffered ? MIN(size, buffered - offset) : 0;
    if (near > 0)
        memcpy(data, source->buffer + source->start + offset, near);
    *found = near == size;
    if (*found)
        return true;
    size -= near;
    uint64_t ahead = offset + near - buffered;
    if (!source->is_file && !fill_spool(source, ahead + size, error))
        return false;
    off_t at = source->position + (off_t)ahead;
    if (!source->is_file && source->spool_size < at + (off_t)size)
        return true;
    ssize_t got =
        pread(source->is_file ? source->fd : source->spool, (uint8_t *)data + near, size, at);
    *found = got == (ssize_t)size;
    return got >= 0 || FAIL_ERRNO(error, "cannot read");
}

Bytes source_peek(Source *source, size_t wanted) {
    if (source->end - source->start < wanted) {
        source->end -= source->start;
        memmove(source->buffer, source->buffer + source->start, source->end);
        source->start = 0;
        for (size_t got = 1; source->end < wanted && got > 0; source->end += got)
            got = read_some(source, source->buffer + source->end,
                            sizeof source->buffer - source->end);
    }
    return (Bytes){source->buffer + source->start, source->end - source->start};
}

void source_skip(Source *source, size_t size) {
    source->start += size;
}

uint64_t source_taken(const Source *source) {
    return source->total - (source->end - source->start);
}

bool source_skip_padding(Source *source) {
    for (Bytes bytes; (bytes = source_peek(source, 1)).size > 0; source_skip(source, 1))
        if (bytes.data[0] != 0 && !isspace(bytes.data[0]))
            return true;
    return false;
}

bool source_read(Source *source, void *data, size_t size, Error *error) {
    for (uint8_t *next = data; size > 0;) {
        size_t got = 0;
        if (source->start == source->end && size >= SOURCE_MAX_PEEK) {
            got = read_some(source, next, size);
        } else {
            Bytes bytes = source_peek(source, 1);
            got = MIN(bytes.size, size);
            memcpy(next, bytes.data, got);
            source_skip(source, got);
        }
        if (got == 0)
            return source_fail(source, error);
        next += got;
        size -= got;
    }
    return true;
}

bool source_keep(Source *source, Error *error) {
    source->keeps_all = true;
    return source->is_file || fill_spool(source, 0, error);
}

bool source_make_seekable(Source *source, Error *error) {
    if (source->is_file)
        return true;
    if (!fill_spool(source, UINT64_MAX, error))
        return false;
    if (source_has_failed(source))
        return source_fail(source, error);
    if (source->owns_fd)
        close(source->fd);
    source->fd = source->spool;
    source->owns_fd = false;
    source->is_file = true;
    source->size = source->spool_size;
    source->origin = source->position - (off_t)source->total;
    return source_seek(source, source_taken(source), error);
}

bool source_seek(Source *source, uint64_t taken, Error *error) {
    source->position = lseek(source->fd, source->origin + (off_t)taken, SEEK_SET);
    source->start = source->end = 0;
    source->total = taken;
    source->ended = false;
    return source->position >= 0 || FAIL_ERRNO(error, "cannot read it again");
}

bool source_rewind(Source *source, Error *error) {
    if (source->total == 0)
        return true;
    if (source->keeps_all && !source_make_seekable(source, error))
        return false;
    return source_seek(source, 0, error);
}

int64_t source_left(const Source *source) {
    return source->is_file ? source->size - source->origin - (off_t)source_taken(source) : -1;
}

bool sources_are_equal(Source *a, Source *b) {
    int64_t size = source_left(a);
    bool equal = size > 0 && size == source_left(b);
    for (int64_t at = 0; equal && at < size; at += SOURCE_MAX_PEEK) {
        uint8_t parts[2][SOURCE_MAX_PEEK];
        size_t part = MIN((size_t)(size - at), SOURCE_MAX_PEEK);
        bool found[2] = {0};
        Error ignored;
        equal = source_look_ahead(a, at, parts[0], part, &found[0], &ignored) &&
                source_look_ahead(b, at, parts[1], part, &found[1], &ignored) && found[0] &&
                found[1] && memcmp(parts[0], parts[1], part) == 0;
    }
    return equal;
}

bool source_fail(const Source *source, Error *error) {
    errno = source->read_errno;
    return source_has_failed(source) ? FAIL_ERRNO(error, "cannot read")
                                     : FAIL(error, ERROR_IMAGE, SOURCE_TRUNCATED);
}

bool source_has_failed(const Source *source) {
    return source->read_errno != 0;
}
