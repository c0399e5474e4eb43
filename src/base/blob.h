// Bytes that we own.
#pragma once

#include "base/error.h"
#include "base/util.h"

// Starts zeroed. A NUL always follows the data, so that text can be used as a string.
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Blob;

bool blob_append(Blob *blob, Bytes bytes, Error *error);

// Grows it by `size` unwritten bytes, and returns them.
uint8_t *blob_extend(Blob *blob, size_t size, Error *error);
void blob_free(Blob *blob);

static inline Bytes blob_bytes(const Blob *blob) {
    return (Bytes){blob->data, blob->size};
}

// For a blob that holds an array.
#define BLOB_PUSH(blob, item, error)                                                               \
    blob_append(blob, (Bytes){(const uint8_t *)&(item), sizeof(item)}, error)
#define BLOB_COUNT(blob, Type) ((blob)->size / sizeof(Type))
#define BLOB_ITEMS(blob, Type) ((Type *)(blob)->data)
