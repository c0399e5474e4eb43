// The manual's formulas in plain double precision. It shares no arithmetic with src/ or shaders/.
#pragma once

#include "pipeline/memory_image.h"
#include "support/reference_color.h"

#define REF_KIND(kind, ...) REF_##kind,

// From REF_BILATERAL on they read neighbours, from REF_OVERLAY on they are geometry, and from
// REF_ROTATE to REF_MATRIX they are multiplied.
typedef enum {
    REF_COLOR_STEPS(REF_KIND) REF_BILATERAL,
    REF_KERNEL,
    REF_EDGES,
    REF_BLUR,
    REF_BOX_BLUR,
    REF_PIXELATE,
    REF_SHARPEN,
    REF_MEDIAN,
    REF_ERODE,
    REF_DILATE,
    REF_OVERLAY,
    REF_CROP,
    REF_FLIP,
    REF_RESIZE,
    REF_ROTATE,
    REF_TRANSLATE,
    REF_SCALE,
    REF_CAMERA,
    REF_MATRIX,
    REF_REGION,
    REF_LINEAR,
    REF_KINDS
} RefKind;

// Where the RGBA of an overlay's pixels start among its values.
enum { REF_OVERLAY_PIXELS = 8 };

extern const char *const ref_names[REF_KINDS];

typedef struct {
    double values[31 * 31]; // as they are typed; RGBA; a LUT's range and entries; or W, H, X, Y
    double divisor;         // 0 for the default
    double bias;
    int width, height,
        step; // of a kernel or overlay; a LUT has `width` entries a side in `height` dimensions
    RefKind kind;
    char edge; // 'r', 'm' or 'w'
} RefStep;

typedef struct {
    int width, height;
    double (*pixels)[4];    // RGBA from 0 to 1
    double gain;            // how far the steps so far may have amplified an error
    const RefStep *regions; // the first of those in force, or NULL
    RefKind last_kind;
    bool in_linear_light;
    double background[4];
    // Further room in levels of 65535: for a method that need only come near, and for a colour
    // that was divided by its alpha, times that alpha.
    double slack, faint_slack;
} RefImage;

RefImage ref_from_pixels(const MemoryImage *image);
void ref_apply(RefImage *image, const RefStep *steps, int count);
void ref_free(RefImage *image);

// A colour step on the RGBA of one pixel. Returns how far it may amplify an error.
double ref_color(const RefStep *step, double pixel[4], int x, int y, int width, int height);

// Likewise a step that reads neighbours. `result` starts as the pixel itself.
double ref_near(const RefImage *image, const RefStep *step, int x, int y, double result[4]);

void ref_geometry(RefImage *image, const RefStep *step);
void ref_transform(RefImage *image, const RefStep *steps, int count);

const double *ref_pixel(const RefImage *image, int x, int y, char edge);

// A mean in which colours count by their alpha. Without any, the result's colour is left as it is.
typedef struct {
    double sums[4], weight;
} RefMean;

void ref_mean_add(RefMean *mean, const RefImage *image, const double pixel[4], double weight);
void ref_mean_result(const RefMean *mean, const RefImage *image, double result[4]);

// Holds `actual` to the precision that the manual promises. If it is not within that, says where
// in `complaint` and returns false.
bool ref_agrees(const RefImage *expected, const MemoryImage *actual, char *complaint, size_t size);

// Sample `index` of an image's pixels.
int sample_get(const MemoryImage *image, size_t index);
void sample_set(MemoryImage *image, size_t index, int value);
