// The image that a step's effects are built for.
#pragma once

#include "effect/effect.h"
#include "image/color/color_space.h"

// A JPEG that is decoded at less than its size.
typedef struct {
    int eighths; // 0 if it is not
    int width, height;
    double left, top; // of the picture in those pixels, if their first is only partly in it
} Reduction;

// The image as it reaches a step, and what holds for the whole chain.
typedef struct {
    PixelFormat format;
    int width, height;
    Reduction reduction;
    Color background;        // in the image's colour space
    const ColorSpace *color; // NULL for sRGB
    int64_t max_pixels;
    const Table *light; // for shaders/common/blend.glsl, if the chain has --linear
} EffectInput;

// Sets the image's size, for a step's `reshape`. It fails if the size is beyond the limits.
bool image_set_size(EffectInput *image, double width, double height, Error *error);
