// The manual's formulas in plain double precision. It shares no arithmetic with src/ or shaders/.
#pragma once

#include "run/memory_image.h"

typedef enum { REF_CHROMA, REF_LUMINANCE, REF_GRAYSCALE, REF_KERNEL } RefKind;

typedef struct {
    double values[31 * 31]; // the factors, the amount, the method's index, or the weights
    double divisor;         // 0 for the default
    double bias;
    int width, height, step;
    RefKind kind;
    char edge; // 'r', 'm' or 'w'
} RefStep;

typedef struct {
    int width, height;
    double (*pixels)[4]; // RGBA from 0 to 1
    double gain;         // how far the steps so far may have amplified an error
} RefImage;

RefImage ref_from_pixels(const MemoryImage *image);
void ref_apply(RefImage *image, const RefStep *step);

// Holds `actual` to the precision that the manual promises. If it is not within that, says where
// in `complaint` and returns false.
bool ref_agrees(const RefImage *expected, const MemoryImage *actual, char *complaint, size_t size);

// Sample `index` of an image's pixels.
int sample_get(const MemoryImage *image, size_t index);
void sample_set(MemoryImage *image, size_t index, int value);
