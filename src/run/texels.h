// Moves pixels between image rows and the texels that shaders/inputs.glsl and main.glsl expect.
// A buffer of texels needs TEXELS_SLACK bytes after it.
#pragma once

#include "gpu/texture.h"
#include "image/rows.h"
#include "plan/tiling.h"

enum { TEXELS_SLACK = 16, MAX_TURNED_ROWS = 256 };

// Which of an image's columns, or rows, a texture holds.
typedef struct {
    Axis axis;
    Span span;
    int image_length;
    Edge edge;
} Stretch;

// Just those of `span`.
Stretch stretch_of(Span span);

// `rows` has an entry for each row of the grid, or NULL for one that is not read. Returns whether
// any pixel is translucent, if it is asked to look.
bool texels_gather(Layout layout, Grid grid, const uint8_t *const *rows, Stretch columns,
                   bool looks_at_alpha, uint8_t *texels);

// The same, with each row of the grid made of one of `columns`.
bool texels_gather_turned(Layout layout, Grid grid, const RowStore *input, Span rows,
                          const int *columns, bool looks_at_alpha, uint8_t *texels);

// Render targets that have been read back, one after the other.
typedef struct {
    Layout layout;
    Grid grid;
    int count;
    const uint8_t *texels;
} Targets;

// Copies `width` by `height` pixels to `output`, whose rows are `stride` apart.
void texels_scatter(Targets targets, int width, int height, uint8_t *output, size_t stride);
void texels_scatter_turned(Targets targets, int width, int height, uint8_t *output, size_t stride);
