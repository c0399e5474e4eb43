// The interface between the pipeline and the two backends: given a tile of a pass and all the
// pixels that it reads, a backend makes the tile's output.
#pragma once

#include "backend/bands.h"
#include "image/rectangle.h"
#include "plan/pass.h"

// A rectangle of pixels, as a pointer to the start of each row. At least STRIP_SLACK bytes after a
// row may be read.
typedef struct {
    const uint8_t *const *rows;
    int width, height;
    PixelFormat format;
} TileImage;

typedef struct {
    const Pass *pass;
    Variant variant;
    Rectangle area; // of the pass's output
    // The input holds every pixel that is read, margins included, so a window never sees a border.
    // For a warp it is empty if none of the source shows in the tile.
    TileImage input;
    TileImage centres; // the size of `area`; only if the variant reads them

    int tap_step[2]; // of a window: the pixels of `input` from one tap to the next, across and down
    const Band *band; // of a separable pass: it holds the tile's outputs
    Rectangle held;   // of a warp: the part of the source that `input` is

    uint8_t *output; // the area's first pixel
    size_t output_stride;
} Tile;

typedef struct {
    int width, height; // of the output
    int input_side;    // at least MAX_BAND_SOURCES, but for tests
    double cost;       // as pass_cost() counts it, for all pixels together
} TileLimits;

typedef struct {
    // A backend's limits on a tile. A single pixel is drawn even if it is beyond them.
    TileLimits limits;
    bool (*draw)(void *self, const Tile *tile, Error *error);
    void *self;
} Backend;

// Returns the index, in its band, of the first output of a separable pass's tile.
static inline int tile_first_output(const Tile *tile) {
    bool of_columns = tile->pass->effects[0]->separable.of_columns;
    return (of_columns ? tile->area.left : tile->area.top) - tile->band->outputs.first;
}
