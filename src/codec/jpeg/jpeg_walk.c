#include "codec/jpeg/jpeg_walk.h"

#include "codec/jpeg/jpeg_failure.h"

// In entropy-coded data, 0xFF is followed by a stuffed zero, a restart marker or more fill.
static Bytes from_next_marker(Bytes rest) {
    while (rest.size >= JPEG_MARKER_BYTES) {
        const uint8_t *at = memchr(rest.data, 0xFF, rest.size - 1);
        if (!at)
            break;
        rest = bytes_after(rest, at - rest.data);
        if (at[1] != 0 && at[1] != 0xFF && (at[1] & ~7) != JPEG_RST0)
            return rest;
        rest = bytes_after(rest, 1);
    }
    return (Bytes){rest.data + rest.size, 0};
}

bool jpeg_next_segment(Bytes *rest, JpegSegment *segment) {
    enum { TEM = 1, HEAD = JPEG_MARKER_BYTES + 2 };
    *rest = from_next_marker(*rest);
    if (rest->size == 0)
        return false;
    *segment = (JpegSegment){rest->data[1], {rest->data, 0}, {rest->data, JPEG_MARKER_BYTES}};
    if (segment->marker != JPEG_SOI && segment->marker != JPEG_EOI && segment->marker != TEM) {
        size_t size =
            rest->size < HEAD ? SIZE_MAX : JPEG_MARKER_BYTES + (size_t)load_be16(rest->data + 2);
        if (size > rest->size)
            return false;
        segment->whole.size = size;
        segment->data = bytes_after(segment->whole, HEAD);
    }
    if (segment->marker == JPEG_SOS)
        segment->whole.size =
            rest->size - from_next_marker(bytes_after(*rest, segment->whole.size)).size;
    *rest = bytes_after(*rest, segment->whole.size);
    return segment->marker != JPEG_EOI;
}
