#include "support/reference.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const ref_names[REF_KINDS] = {
    "chroma", "luminance",    "grayscale", "contrast", "saturation", "hue",     "sepia",
    "invert", "color-matrix", "levels",    "vignette", "fill",       "flatten", "lut",
    "gamma",  "threshold",    "posterize", "kernel",   "edges",      "region"};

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

static int inside(int at, int length, char edge) {
    while (at < 0 || at >= length) {
        if (edge == 'r')
            at = at < 0 ? 0 : length - 1;
        else if (edge == 'w')
            at += at < 0 ? length : -length;
        else
            at = at < 0 ? -1 - at : 2 * length - 1 - at;
    }
    return at;
}

typedef struct {
    double sum, magnitude, divisor;
    bool filters_alpha;
} KernelFacts;

static KernelFacts study(const RefStep *step) {
    KernelFacts facts = {0};
    for (int i = 0; i < step->width * step->height; i++) {
        facts.sum += step->values[i];
        facts.magnitude += fabs(step->values[i]);
    }
    facts.filters_alpha = facts.sum == facts.magnitude && facts.sum > 0;
    facts.divisor = step->divisor != 0 ? step->divisor : facts.sum > 1e-11 ? facts.sum : 1;
    return facts;
}

static void convolve_pixel(const RefImage *image, const RefStep *step, KernelFacts facts, int x,
                           int y, double result[4]) {
    const double *centre = image->pixels[(size_t)y * image->width + x];
    double sum[3] = {0};
    double coverage = 0;
    for (int j = 0; j < step->height; j++) {
        for (int i = 0; i < step->width; i++) {
            int from_x = inside(x + (i - step->width / 2) * step->step, image->width, step->edge);
            int from_y = inside(y + (j - step->height / 2) * step->step, image->height, step->edge);
            const double *n = image->pixels[(size_t)from_y * image->width + from_x];
            double weight = step->values[j * step->width + i];
            coverage += weight * n[3];
            for (int c = 0; c < 3; c++)
                sum[c] +=
                    facts.filters_alpha
                        ? weight * n[3] * n[c]
                        : weight * (centre[c] + fmin(1, n[3] / centre[3]) * (n[c] - centre[c]));
        }
    }
    result[3] = facts.filters_alpha ? coverage / facts.sum : centre[3];
    for (int c = 0; c < 3; c++) {
        double total = facts.filters_alpha ? sum[c] / result[3] : sum[c];
        result[c] = result[3] == 0 ? centre[c] : total / facts.divisor + step->bias;
    }
}

static void sobel_pixel(const RefImage *image, char edge, int x, int y, double result[4]) {
    RefStep across = {
        .width = 3, .height = 3, .step = 1, .edge = edge, .values = {-1, 0, 1, -2, 0, 2, -1, 0, 1}};
    RefStep down = {
        .width = 3, .height = 3, .step = 1, .edge = edge, .values = {-1, -2, -1, 0, 0, 0, 1, 2, 1}};
    double other[4];
    convolve_pixel(image, &across, study(&across), x, y, result);
    convolve_pixel(image, &down, study(&down), x, y, other);
    for (int c = 0; result[3] > 0 && c < 3; c++)
        result[c] = hypot(result[c], other[c]) / 4;
}

static void choose_region(RefImage *image, const double *box) {
    if (image->last_kind != REF_REGION || box[0] == 0) {
        free(image->chosen);
        image->chosen = box[0] == 0 ? NULL : calloc(area(image) + 1, sizeof(bool));
    }
    for (int y = 0; image->chosen && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            image->chosen[y * image->width + x] |=
                x >= box[2] && x < box[2] + box[0] && y >= box[3] && y < box[3] + box[1];
}

static void filter_pixels(RefImage *image, const RefStep *step) {
    KernelFacts facts =
        step->kind == REF_KERNEL ? study(step) : (KernelFacts){.magnitude = 3, .divisor = 1};
    double gain = facts.magnitude / fabs(facts.divisor);
    double(*result)[4] = calloc(area(image) + 1, sizeof *result);
    for (size_t i = 0; i < area(image); i++) {
        int x = (int)(i % image->width);
        int y = (int)(i / image->width);
        memcpy(result[i], image->pixels[i], sizeof result[i]);
        if (image->chosen && !image->chosen[i])
            continue;
        if (step->kind == REF_KERNEL)
            convolve_pixel(image, step, facts, x, y, result[i]);
        else if (step->kind == REF_EDGES)
            sobel_pixel(image, step->edge, x, y, result[i]);
        else
            gain = ref_color(step, result[i], x, y, image->width, image->height);
    }
    free(image->pixels);
    image->pixels = result;
    image->gain *= fmax(gain, 1);
}

void ref_apply(RefImage *image, const RefStep *step) {
    bool takes_unclamped = step->kind <= REF_COLOR_MATRIX &&
                           (image->last_kind <= REF_COLOR_MATRIX || image->last_kind == REF_KERNEL);
    for (size_t i = 0; !takes_unclamped && i < area(image); i++)
        for (int c = 0; c < 4; c++)
            image->pixels[i][c] = clamp01(image->pixels[i][c]);
    if (step->kind == REF_REGION)
        choose_region(image, step->values);
    else
        filter_pixels(image, step);
    image->last_kind = step->kind;
}

void ref_free(RefImage *image) {
    free(image->pixels);
    free(image->chosen);
}

bool ref_agrees(const RefImage *expected, const MemoryImage *actual, char *complaint, size_t size) {
    double full = actual->info.format.depth == 8 ? 255 : 65535;
    // For 8 bits this is tighter than the manual's one level, unless the gain is large.
    double allowed[2] = {8 * expected->gain, 8};
    for (int i = 0; full == 255 && i < 2; i++)
        allowed[i] = 0.63 + allowed[i] / 257;
    RefImage got = ref_from_pixels(actual);
    bool agrees = got.width == expected->width && got.height == expected->height;
    snprintf(complaint, size, "the size is %dx%d", got.width, got.height);
    for (size_t i = 0; agrees && i < area(expected); i++) {
        // An alpha that only rounds to 0 takes the centre's colour too, which has a test of its
        // own.
        bool vanished = got.pixels[i][3] == 0 && expected->pixels[i][3] != 0;
        for (int c = vanished ? 3 : 0; agrees && c < 4; c++) {
            double want = clamp01(expected->pixels[i][c]) * full;
            agrees = fabs(got.pixels[i][c] * full - want) <= allowed[c == 3];
            if (!agrees)
                snprintf(complaint, size, "at %zu,%zu channel %d is %.0f, not %.2f within %.2f",
                         i % got.width, i / got.width, c, got.pixels[i][c] * full, want,
                         allowed[c == 3]);
        }
    }
    free(got.pixels);
    return agrees;
}
