// Paints the picture of the differences: a faded copy of the golden, in which each pixel is tinted
// by its mark.
#pragma once

#include "compare/strip_pair.h"

enum { PALETTE_SIZE = MARK_DIFFERENT + 1 };

typedef struct {
    int width, height;
} Extent;

// Returns the smallest extent that holds both images.
static inline Extent canvas_of(const Extent extents[SIDES]) {
    return (Extent){MAX(extents[GOLDEN].width, extents[ACTUAL].width),
                    MAX(extents[GOLDEN].height, extents[ACTUAL].height)};
}

// The side of the squares that highlight differences; a strip must start at a multiple of it.
int paint_cell(Extent canvas);

void paint_palette(uint8_t colors[PALETTE_SIZE][3]);

// Turns the strip pair's marks in `rows` of the canvas into indices of the palette. `scratch` has
// room for two rows of indices.
void paint_rows(const StripPair *strip_pair, const Extent *extents, Span rows, uint8_t *scratch);
