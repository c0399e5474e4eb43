// Moves a tile between image rows and the texels that shaders/fetch.glsl and main.glsl expect.
#pragma once

#include "gpu/program.h"
#include "image/rows.h"
#include "plan/tiling.h"

typedef struct {
    const Pass *pass;
    const Tiling *tiling;
    int image_width, image_height;
    Span columns, rows;
} Tile;

Grid tile_input_grid(const Tile *tile);
Grid tile_output_grid(const Tile *tile);

// What tile_gather() and tile_scatter() need for `texels`.
size_t tile_buffer_size(const Tile *tile);

// Copies the tile and its margins, with the edge rule applied. Returns whether the pixels need the
// shader for translucent tiles.
bool tile_gather(const Tile *tile, const RowStore *input, uint8_t *texels);

// Copies the render targets into `output`, which starts at the tile's first row and column 0.
void tile_scatter(const Tile *tile, const uint8_t *texels, uint8_t *output);
