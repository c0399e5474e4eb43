// Collects the pixels that a tile reads.
#pragma once

#include "backend/tile.h"
#include "base/memory.h"
#include "image/rows.h"

// No backend's limits may allow more pixels along a side of a tile's input.
enum { MAX_TILE_SIDE = 4096 };

// The memory behind a tile's images. Start with `copies` zeroed, and free that at the end.
typedef struct {
    const uint8_t *input_rows[MAX_TILE_SIDE], *centre_rows[MAX_TILE_SIDE];
    Scratch copies; // of rows whose columns do not lie side by side in the image
} TileMemory;

// From the tile's pass, area and band, fills in its `held`, its tap steps and its input's size.
void tile_measure_input(Tile *tile);

// Fills in the tile's images and its variant, once it is measured. `centres` is the image that
// pass_centres() describes.
bool tile_collect_input(Tile *tile, const RowStore *input, const RowStore *centres,
                        TileMemory *memory, Error *error);
