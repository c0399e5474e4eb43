// An image whose pixels are all in memory.
#pragma once

#include "image/info.h"

typedef struct {
    ImageInfo info;
    uint8_t *pixels; // rows without gaps; release with free()
} MemoryImage;

static inline size_t memory_image_size(const MemoryImage *image) {
    return image_bytes(&image->info);
}

// Allocates zeroed pixels for image->info, and STRIP_SLACK after them.
static inline bool memory_image_allocate(MemoryImage *image, Error *error) {
    image->pixels = allocate(1, memory_image_size(image) + STRIP_SLACK, error);
    return image->pixels != NULL;
}
