// Filters pixels that are already in memory.
#pragma once

#include "run/transfer.h"

typedef struct {
    ImageInfo info;
    uint8_t *pixels; // rows without gaps; release with free()
} MemoryImage;

// Allocates zeroed pixels for image->info.
bool memory_image_allocate(MemoryImage *image, Error *error);
size_t memory_image_size(const MemoryImage *image);

typedef struct {
    Reader base;
    const uint8_t *next;
} MemoryReader;

MemoryReader memory_reader(const MemoryImage *image);

// Allocates the pixels of `output`, whose info is set, and runs `how` into them. Free the pixels
// even after a failure.
bool memory_image_receive(Transfer how, MemoryImage *output, Error *error);

// `how` gives the chain, engine, workers and tuning, and in output_format only the depth.
// Free the output's pixels even after a failure.
bool memory_image_filter(const MemoryImage *input, Transfer how, MemoryImage *output, Error *error);
