// The directories that EXIF and a JPEG's multi-picture index are made of.
#pragma once

#include "base/bytes.h"

// An entry is a tag (2 bytes), a type (2), a count (4), and the value or else its offset (4).
enum { TIFF_HEADER = 8, TIFF_ENTRY = 12, TIFF_TYPE = 2, TIFF_COUNT = 4, TIFF_VALUE = 8 };

static inline size_t tiff_byte_at(Bytes tiff, size_t size, size_t significance) {
    return tiff.data[0] == 'I' ? significance : size - 1 - significance;
}

// An unsigned number of `size` bytes, or 0 beyond the end.
static inline uint32_t tiff_number(Bytes tiff, size_t offset, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; offset + size <= tiff.size && i < size; i++)
        value |= (uint32_t)tiff.data[offset + tiff_byte_at(tiff, size, i)] << 8 * i;
    return value;
}

// Writes a number of `size` bytes at `to`, in the byte order of `tiff`.
static inline void tiff_store(Bytes tiff, uint8_t *to, size_t size, uint32_t value) {
    for (size_t i = 0; i < size; i++)
        to[tiff_byte_at(tiff, size, i)] = (uint8_t)(value >> 8 * i);
}
