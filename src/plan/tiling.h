// The geometry of a pass: which rows a strip needs, how it is cut into tiles that fit the device,
// and how many pixels a fragment makes. None of it may change a pixel.
#pragma once

#include "plan/plan.h"

// In texels, margins included. A larger tile gains nothing.
enum { MAX_TILE_SIDE = 2048 };

typedef enum { PACKING_AUTO, PACKING_NEVER, PACKING_ALWAYS } Packing;

typedef struct {
    int max_texture_side;
    int max_targets;
    bool is_software;     // a fetch costs far more than arithmetic, so packing pays
    bool reads_only_rgba; // GLES promises no other way to read an integer target
} DeviceLimits;

// How one direction of a tile lies in the texture, margins included. Where taps are further apart
// than the tile is long, the pixels between them are left out.
typedef struct {
    int length; // of a whole tile, in output pixels
    int taps;
    int step;         // between taps in the image
    int texture_step; // and in the texture
} Axis;

typedef struct {
    Axis x, y;
    int pack;    // pixels in a texel, going in and coming out
    int targets; // rows that a fragment makes
    bool unroll_rows;
    int input_words, output_words; // 32-bit components in a texel: 1, 2 or 4
} Tiling;

typedef struct {
    int width, height;
    int strip_rows;
    Packing packing;
    size_t images; // that will be drawn alike; 0 counts as 1
} TilingJob;

Tiling tiling_choose(const Pass *pass, TilingJob job, DeviceLimits limits);

// The input rows that must be there to draw `rows` of an image `height` high.
Span tiling_rows_needed(const Pass *pass, Span rows, int height);

// Texture pixels before the tile's first, and in all for a tile of `length`.
int axis_margin(Axis axis);
int axis_extent(Axis axis, int length);

// The image coordinate for pixel `index` of the texture, or -1 if the tile does not read it.
int axis_source(Axis axis, Span tile, int index, int image_length, Edge edge);
