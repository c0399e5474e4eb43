#include "support/reference.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME(kind, name, ...) name,
const char *const ref_names[REF_KINDS] = {REF_COLOR_STEPS(NAME) "bilateral",
                                          "kernel",
                                          "edges",
                                          "blur",
                                          "box-blur",
                                          "pixelate",
                                          "sharpen",
                                          "median",
                                          "erode",
                                          "dilate",
                                          "overlay",
                                          "crop",
                                          "flip",
                                          "resize",
                                          "rotate",
                                          "translate",
                                          "scale",
                                          "camera",
                                          "matrix",
                                          "region",
                                          "linear"};

int sample_get(const MemoryImage *image, size_t index) {
    return image->info.format.depth == 8 ? image->pixels[index]
                                         : ((uint16_t *)image->pixels)[index];
}

void sample_set(MemoryImage *image, size_t index, int value) {
    if (image->info.format.depth == 8)
        image->pixels[index] = (uint8_t)value;
    else
        ((uint16_t *)image->pixels)[index] = (uint16_t)value;
}

static size_t area(const RefImage *image) {
    return (size_t)image->width * image->height;
}

RefImage ref_from_pixels(const MemoryImage *image) {
    PixelFormat format = image->info.format;
    double full = format.depth == 8 ? 255 : 65535;
    RefImage result = {image->info.width, image->info.height, .gain = 1, .last_kind = REF_KERNEL};
    result.pixels = calloc(area(&result), sizeof *result.pixels);
    for (size_t i = 0; i < area(&result); i++) {
        size_t first = i * pixel_channels(format);
        for (int c = 0; c < 3; c++)
            result.pixels[i][c] = sample_get(image, first + (format.colors == 3 ? c : 0)) / full;
        result.pixels[i][3] = format.alpha ? sample_get(image, first + format.colors) / full : 1;
    }
    return result;
}

static double clamp01(double value) {
    return fmin(fmax(value, 0), 1);
}

static bool is_chosen(const RefImage *image, int x, int y) {
    for (const RefStep *region = image->regions; region && region->kind == REF_REGION; region++) {
        const double *box = region->values;
        if (box[0] == 0 ||
            (x >= box[2] && x < box[2] + box[0] && y >= box[3] && y < box[3] + box[1]))
            return true;
    }
    return !image->regions;
}

static double filter_pixels(RefImage *image, const RefStep *step) {
    double gain = 1;
    double(*result)[4] = calloc(area(image) + 1, sizeof *result);
    for (size_t i = 0; i < area(image); i++) {
        int x = (int)(i % image->width);
        int y = (int)(i / image->width);
        memcpy(result[i], image->pixels[i], sizeof result[i]);
        if (is_chosen(image, x, y))
            gain = fmax(gain, step->kind >= REF_BILATERAL
                                  ? ref_near(image, step, x, y, result[i])
                                  : ref_color(step, result[i], x, y, image->width, image->height));
    }
    free(image->pixels);
    image->pixels = result;
    return gain;
}

static void allow_for(RefImage *image, const RefStep *step, double gain) {
    RefKind kind = step->kind;
    bool is_warp = kind == REF_OVERLAY || kind >= REF_ROTATE;
    bool is_mean = is_warp || kind == REF_RESIZE || (kind >= REF_BLUR && kind <= REF_PIXELATE);
    // The curve back from light is that steep near black.
    double steepness = is_mean && image->in_linear_light ? 12.92 : 1;
    // The manual allows 2 levels of 255, of which rounding takes some.
    double near =
        (kind == REF_BLUR || kind == REF_SHARPEN) && step->values[0] >= 4 ? 1.35 * 257 : 0;
    image->gain *= gain;
    image->slack = (image->slack + near * steepness + (is_warp ? steepness - 1 : 0)) * gain;
    image->faint_slack = (image->faint_slack + steepness * (is_warp   ? 2
                                                            : is_mean ? 0.25 + near
                                                                      : 0)) *
                         gain;
}

static bool is_transform(RefKind kind) {
    return kind >= REF_ROTATE && kind <= REF_MATRIX;
}

// Returns how many steps it took.
static int apply_first(RefImage *image, const RefStep *step, int count) {
    bool takes_unclamped = step->kind <= REF_COLOR_MATRIX &&
                           (image->last_kind <= REF_COLOR_MATRIX || image->last_kind == REF_KERNEL);
    for (size_t i = 0; !takes_unclamped && i < area(image); i++)
        for (int c = 0; c < 4; c++)
            image->pixels[i][c] = clamp01(image->pixels[i][c]);
    int taken = 1;
    if (step->kind == REF_REGION) {
        image->regions = image->last_kind == REF_REGION ? image->regions : step;
    } else if (is_transform(step->kind)) {
        while (taken < count && (is_transform(step[taken].kind) || step[taken].kind == REF_LINEAR))
            taken++;
        ref_transform(image, step, taken);
        allow_for(image, step, 1);
    } else if (step->kind >= REF_OVERLAY) {
        ref_geometry(image, step);
        allow_for(image, step, 1);
    } else {
        allow_for(image, step, filter_pixels(image, step));
    }
    image->last_kind = step->kind;
    return taken;
}

void ref_apply(RefImage *image, const RefStep *steps, int count) {
    for (int i = 0; i < count; i++)
        image->in_linear_light |= steps[i].kind == REF_LINEAR;
    for (int i = 0; i < count;)
        i += steps[i].kind == REF_LINEAR ? 1 : apply_first(image, steps + i, count - i);
}

void ref_free(RefImage *image) {
    free(image->pixels);
}

bool ref_agrees(const RefImage *expected, const MemoryImage *actual, char *complaint, size_t size) {
    double full = actual->info.format.depth == 8 ? 255 : 65535;
    // For 8 bits this is tighter than the manual's one level, unless the gain is large.
    double allowed[2] = {8 * expected->gain + expected->slack, 8 + expected->slack};
    for (int i = 0; full == 255 && i < 2; i++)
        allowed[i] = 0.63 + allowed[i] / 257;
    RefImage got = ref_from_pixels(actual);
    bool agrees = got.width == expected->width && got.height == expected->height;
    snprintf(complaint, size, "the size is %dx%d", got.width, got.height);
    for (size_t i = 0; agrees && i < area(expected); i++) {
        // An alpha that only rounds to 0 hides its colour too, which has a test of its own.
        bool vanished = got.pixels[i][3] == 0 && expected->pixels[i][3] != 0;
        for (int c = vanished ? 3 : 0; agrees && c < 4; c++) {
            double want = clamp01(expected->pixels[i][c]) * full;
            double most = allowed[c == 3];
            if (c < 3 && expected->faint_slack > 0)
                most += expected->faint_slack * (1 / clamp01(expected->pixels[i][3]) - 1) * full /
                        65535;
            agrees = fabs(got.pixels[i][c] * full - want) <= most;
            if (!agrees)
                snprintf(complaint, size, "at %zu,%zu channel %d is %.0f, not %.2f within %.2f",
                         i % got.width, i / got.width, c, got.pixels[i][c] * full, want, most);
        }
    }
    free(got.pixels);
    return agrees;
}
