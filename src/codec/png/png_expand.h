// The part of reading a PNG that libpng does: it judges the header, and expands palettes, low
// depths, transparent colours and interlacing.
#pragma once

#include "codec/png/png_inflate.h"
#include "image/pixels.h"

typedef struct PngExpander PngExpander;

typedef struct {
    Shape shape; // of the expanded image
    bool is_interlaced;
    bool is_plain; // its unfiltered rows need no expanding
} PngLayout;

// `header` is as chunk_reader_start() gives it, and is not needed afterwards.
PngExpander *png_expander_create(Bytes header, PngLayout *layout, Error *error);
void png_expander_destroy(PngExpander *expander);

// Reads the next `count` rows, or all rows of an interlaced image. Samples stay big-endian.
// `done` counts the rows that were written; after a failure an interlaced image's may be coarse.
bool png_expander_read(PngExpander *expander, PngInflater *inflater, uint8_t *rows, int count,
                       int *done, Error *error);
