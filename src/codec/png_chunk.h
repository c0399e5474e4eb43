// The frame around a PNG chunk's data: its length and type before, and a CRC after.
#pragma once

#include "base/util.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <stdbool.h>
#include <string.h>

enum { CHUNK_HEAD = 8, CHUNK_TAIL = 4 };

static inline uint32_t load_be32(const uint8_t *bytes) {
    uint32_t value = 0;
    memcpy(&value, bytes, sizeof value);
    return be32toh(value);
}

static inline void store_be32(uint8_t *bytes, uint32_t value) {
    value = htobe32(value);
    memcpy(bytes, &value, sizeof value);
}

static inline bool chunk_is(const uint8_t *head, const char *type) {
    return memcmp(head + 4, type, 4) == 0;
}

// Frames the `size` bytes at chunk + CHUNK_HEAD. Returns the whole chunk's size.
static inline size_t chunk_frame(uint8_t *chunk, const char *type, size_t size) {
    store_be32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4); // NOLINT(bugprone-not-null-terminated-result)
    store_be32(chunk + CHUNK_HEAD + size, crc32_gzip_refl(0, chunk + 4, 4 + size));
    return CHUNK_HEAD + size + CHUNK_TAIL;
}
