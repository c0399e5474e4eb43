// The manual's formulas in plain double precision. It shares no arithmetic with src/ or shaders/.
#pragma once

#include "run/memory_image.h"

// The linear steps come first, and those that no rounding before them can upset come next.
typedef enum {
    REF_CHROMA,
    REF_LUMINANCE,
    REF_GRAYSCALE,
    REF_CONTRAST,
    REF_SATURATION,
    REF_HUE,
    REF_SEPIA,
    REF_INVERT,
    REF_COLOR_MATRIX,
    REF_LEVELS,
    REF_VIGNETTE,
    REF_FILL,
    REF_FLATTEN,
    REF_LUT,
    REF_GAMMA,
    REF_THRESHOLD,
    REF_POSTERIZE,
    REF_KERNEL,
    REF_EDGES,
    REF_REGION,
    REF_KINDS
} RefKind;

extern const char *const ref_names[REF_KINDS];

typedef struct {
    double values[31 * 31]; // as they are typed; RGBA; a LUT's range and entries; or W, H, X, Y
    double divisor;         // 0 for the default
    double bias;
    int width, height, step; // of a kernel; a LUT has `width` entries a side in `height` dimensions
    RefKind kind;
    char edge; // 'r', 'm' or 'w'
} RefStep;

typedef struct {
    int width, height;
    double (*pixels)[4]; // RGBA from 0 to 1
    double gain;         // how far the steps so far may have amplified an error
    bool *chosen;        // the region, or NULL
    RefKind last_kind;
} RefImage;

RefImage ref_from_pixels(const MemoryImage *image);
void ref_apply(RefImage *image, const RefStep *step);
void ref_free(RefImage *image);

// A colour step on the RGBA of one pixel. Returns how far it may amplify an error.
double ref_color(const RefStep *step, double pixel[4], int x, int y, int width, int height);

// Holds `actual` to the precision that the manual promises. If it is not within that, says where
// in `complaint` and returns false.
bool ref_agrees(const RefImage *expected, const MemoryImage *actual, char *complaint, size_t size);

// Sample `index` of an image's pixels.
int sample_get(const MemoryImage *image, size_t index);
void sample_set(MemoryImage *image, size_t index, int value);
