#include "base/source.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Source {
    int fd;
    bool owns_fd;
    bool ended;
    int read_errno;
    size_t start, end; // the unread part of the buffer
    uint8_t buffer[2 * SOURCE_MAX_PEEK];
};

Source *source_open(const char *path, Error *error) {
    Source *source = allocate(1, sizeof *source, error);
    if (!source)
        return NULL;
    source->owns_fd = path != NULL;
    source->fd = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (source->fd < 0) {
        error_from_errno(error, "cannot open");
        free(source);
        return NULL;
    }
    return source;
}

void source_close(Source *source) {
    if (source && source->owns_fd)
        close(source->fd);
    free(source);
}

// Returns 0 once the input has ended or failed.
static size_t read_some(Source *source, uint8_t *data, size_t size) {
    ssize_t got = source->ended ? 0 : TEMP_FAILURE_RETRY(read(source->fd, data, size));
    if (got < 0)
        source->read_errno = errno;
    source->ended = got <= 0;
    return got < 0 ? 0 : (size_t)got;
}

Bytes source_peek(Source *source, size_t wanted) {
    if (source->end - source->start < wanted) {
        source->end -= source->start;
        memmove(source->buffer, source->buffer + source->start, source->end);
        source->start = 0;
        while (source->end < wanted && !source->ended)
            source->end += read_some(source, source->buffer + source->end,
                                     sizeof source->buffer - source->end);
    }
    return (Bytes){source->buffer + source->start, source->end - source->start};
}

void source_skip(Source *source, size_t size) {
    source->start += size;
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

bool source_fail(const Source *source, Error *error) {
    errno = source->read_errno;
    return source_has_failed(source) ? FAIL_ERRNO(error, "cannot read")
                                     : FAIL(error, ERROR_IMAGE, "the file is truncated");
}

bool source_has_failed(const Source *source) {
    return source->read_errno != 0;
}
