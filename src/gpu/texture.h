// Textures of unsigned integers. All calls need the context to be entered.
#pragma once

#include "gpu/device.h"

#include <stddef.h>
#include <stdint.h>

// Texels of 1, 2 or 4 unsigned 32-bit words, in rows without gaps.
typedef struct {
    int width, height;
    int words;
} Grid;

static inline size_t grid_row_bytes(Grid grid) {
    return (size_t)grid.width * grid.words * sizeof(uint32_t);
}

// Starts zeroed.
typedef struct {
    unsigned id;
    Grid grid;
} Texture;

// Binds it to `unit`, and grows it to hold `grid`. Returns whether its storage is new.
bool texture_bind(const Context *context, Texture *texture, int unit, Grid grid);

// Into the texture that was bound last, from its row `y` on.
void texture_write(const Context *context, int y, Grid grid, const void *texels);

void texture_free(Texture *texture);
