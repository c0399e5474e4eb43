// Converts rows of any colour space to sRGB.
#pragma once

#include "image/color/color_space.h"

// Thread-safe once it is made.
typedef struct ToSrgb ToSrgb;

// Gray stays gray and CMYK becomes RGB, at `output_depth`. Alpha is copied.
ToSrgb *to_srgb_create(const ColorSpace *space, PixelFormat input, int output_depth, Error *error);
void to_srgb_destroy(ToSrgb *conversion);
PixelFormat to_srgb_format(const ToSrgb *conversion);
void to_srgb_row(const ToSrgb *conversion, const uint8_t *input, uint8_t *output, int width);
