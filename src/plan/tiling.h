// The geometry of a pass: which rows a strip needs, how it is cut into tiles that fit the device,
// and how many pixels a fragment makes. None of it may change a pixel.
#pragma once

#include "plan/pass.h"

// In texels, margins included. A larger tile gains nothing.
enum { MAX_TILE_SIDE = 2048 };

// Of a sweep's taps, fetched together. More only take longer to compile.
enum { MAX_CHUNK = 4 };

// Taps times pixels in one draw: far below any watchdog's patience.
enum { MAX_DRAW_WORK = 64 * 1000 * 1000 };

typedef enum { PACKING_AUTO, PACKING_NEVER, PACKING_LIGHT, PACKING_ALWAYS } Packing;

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

// How much of a window's loops the shader spells out.
typedef enum { UNROLL_NOTHING, UNROLL_COLUMNS, UNROLL_ALL } Unrolling;

// How pixels lie in texels.
typedef struct {
    PixelFormat format;
    int pack;  // pixels in a texel
    int words; // its 32-bit components: 1, 2 or 4
} Layout;

typedef struct {
    Axis x, y;   // for a pass with a window, or of colour steps
    int side;    // the most texels that a tile may have in either direction
    int pack;    // pixels of a row that a fragment makes
    int targets; // rows that it makes
    Unrolling unrolling;
    int chunk;          // taps that a sweep takes at once
    bool has_one_chunk; // no fragment has more
    Layout input, aside, output;
} Tiling;

typedef struct {
    int strip_rows;
    Packing packing;
    size_t images; // that will be drawn alike; 0 counts as 1
} TilingJob;

Tiling tiling_choose(const Pass *pass, TilingJob job, DeviceLimits limits);

// Texture pixels before the tile's first, and in all for a tile of `length`.
int axis_margin(Axis axis);
int axis_extent(Axis axis, int length);

// The image coordinate for pixel `index` of the texture, or -1 if the tile does not read it.
int axis_source(Axis axis, Span tile, int index, int image_length, Edge edge);
