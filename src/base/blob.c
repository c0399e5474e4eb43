#include "base/blob.h"

#include "base/memory.h"

#include <stdlib.h>

uint8_t *blob_extend(Blob *blob, size_t size, Error *error) {
    if (size >= blob->capacity - blob->size) {
        size_t capacity = MAX(blob->size + size + 1, blob->capacity + blob->capacity / 2);
        uint8_t *data = realloc(blob->data, capacity);
        if (!data) {
            (void)FAIL_MEMORY(error);
            return NULL;
        }
        blob->data = data;
        blob->capacity = capacity;
    }
    blob->size += size;
    blob->data[blob->size] = '\0';
    return blob->data + blob->size - size;
}

bool blob_append(Blob *blob, Bytes bytes, Error *error) {
    uint8_t *room = blob_extend(blob, bytes.size, error);
    if (room && bytes.size > 0)
        memcpy(room, bytes.data, bytes.size);
    return room != NULL;
}

void blob_free(Blob *blob) {
    free(blob->data);
    *blob = (Blob){0};
}
