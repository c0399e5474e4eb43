// Converts between rows of any channels and the RGBA that surfaces hold, at the same depth.
#pragma once

#include "image/pixels.h"

void rgba_from_row(const uint8_t *row, PixelFormat format, int width, uint8_t *rgba);

// Channels that `format` lacks are dropped: gray is taken from red.
void rgba_to_row(const uint8_t *rgba, PixelFormat format, int width, uint8_t *row);

static inline size_t rgba_row_bytes(Shape shape) {
    return row_bytes((PixelFormat){3, true, shape.format.depth}, shape.width);
}
