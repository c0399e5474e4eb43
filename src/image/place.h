// Places an image on a canvas of another size, which crops or pads it.
#pragma once

#include "image/color/color.h"
#include "image/rows.h"

typedef struct {
    int left, top; // of the image, on the canvas
    Color background;
} Placing;

// Makes `rows` of the canvas, which has at least the image's channels.
void place_rows(const Placing *placing, Shape image, const RowStore *input, Shape canvas, Span rows,
                uint8_t *output);
