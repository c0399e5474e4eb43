// The samples under each tap of a window, for a whole row of a tile at once.
//
// Where channels do not interact, the row is one flat array of stored samples, and counts as one
// plane. Else the tile's input is first split into a 16-bit plane for each channel.
#pragma once

#include "backend/cpu/loops/loops.h"

typedef struct {
    const Tile *tile;
    Window window;
    int y;         // the row of the tile
    size_t length; // samples in a row of a plane
    int depth;
    const uint16_t *planes[4]; // NULL if the row is flat
    size_t stride;
    bool fades; // as shaders/common/alpha.glsl does
    uint16_t *faded;
    int faded_rows, next_faded;
    ALIGNED uint32_t fade_scales[RUN];
} Taps;

// What taps_row() returns stays valid until it has been called `held` times more.
bool taps_prepare(Taps *taps, TileDraw *draw, bool needs_planes, int held) PER_ISA(taps_prepare);
void taps_move_to(Taps *taps, int y) PER_ISA(taps_move_to);

// Taps count by rows from the window's top left.
const void *taps_row(Taps *taps, int plane, int tap) PER_ISA(taps_row);

// The middle tap of a tile that is split into planes.
const uint16_t *taps_centres(const Taps *taps, int plane) PER_ISA(taps_centres);

INLINE int taps_count(const Taps *taps) {
    return taps->window.width * taps->window.height;
}
