// A growable byte buffer that owns its memory.
#pragma once

#include "base/error.h"
#include "base/util.h"

// A zeroed Blob is empty. A NUL always follows the data, so that text can be used as a C string.
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Blob;

bool blob_append(Blob *blob, Bytes bytes, Error *error);

// Grows the blob by `size` uninitialised bytes, and returns a pointer to them.
uint8_t *blob_extend(Blob *blob, size_t size, Error *error);
void blob_free(Blob *blob);

static inline Bytes blob_bytes(const Blob *blob) {
    return (Bytes){blob->data, blob->size};
}

// These macros treat a blob as a growable array.
#define BLOB_PUSH(blob, item, error)                                                               \
    blob_append(blob, (Bytes){(const uint8_t *)&(item), sizeof(item)}, error)
#define BLOB_COUNT(blob, Type) ((blob)->size / sizeof(Type))
#define BLOB_ITEMS(blob, Type) ((Type *)(blob)->data)
