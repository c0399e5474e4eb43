// A view of bytes that does not own them, and functions that load and store big-endian numbers.
#pragma once

#include <endian.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

// The bytes of a string literal, which may contain NULs, without the terminating NUL.
#define LITERAL(text) ((Bytes){(const uint8_t *)"" text, sizeof(text) - 1})

static inline Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

// Returns the bytes after the first ones, or an empty view if there are not that many.
static inline Bytes bytes_after(Bytes bytes, size_t count) {
    return count < bytes.size ? (Bytes){bytes.data + count, bytes.size - count}
                              : (Bytes){bytes.data, 0};
}

static inline bool bytes_start_with(Bytes bytes, Bytes start) {
    return bytes.size >= start.size && memcmp(bytes.data, start.data, start.size) == 0;
}

// Removes the prefix `start` if the bytes begin with it, and returns whether they did.
static inline bool bytes_take(Bytes *bytes, Bytes start) {
    bool is_there = bytes_start_with(*bytes, start);
    if (is_there)
        *bytes = bytes_after(*bytes, start.size);
    return is_there;
}

static inline bool bytes_contain(Bytes bytes, Bytes part) {
    return bytes.size >= part.size && memmem(bytes.data, bytes.size, part.data, part.size);
}

static inline uint16_t load_be16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t load_be32(const uint8_t *bytes) {
    uint32_t value = 0;
    memcpy(&value, bytes, sizeof value);
    return be32toh(value);
}

static inline void store_be32(uint8_t *bytes, uint32_t value) {
    value = htobe32(value);
    memcpy(bytes, &value, sizeof value);
}
