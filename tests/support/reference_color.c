// The colour steps. The matrices are written out as CSS Filter Effects prints them.
#include "support/reference.h"

#include <math.h>
#include <stdlib.h>

static double multiply(double p[4], const double m[12]) {
    double r = p[0], g = p[1], b = p[2];
    double gain = 0;
    for (size_t c = 0; c < 3; c++) {
        p[c] = m[4 * c] * r + m[4 * c + 1] * g + m[4 * c + 2] * b + m[4 * c + 3];
        gain = fmax(gain, fabs(m[4 * c]) + fabs(m[4 * c + 1]) + fabs(m[4 * c + 2]));
    }
    return gain;
}

#define MATRIX(...) multiply(p, (const double[12]){__VA_ARGS__})

static double line(double p[4], double slope, double intercept) {
    return MATRIX(slope, 0, 0, intercept, 0, slope, 0, intercept, 0, 0, slope, intercept);
}

static double gray(double p[4], double r, double g, double b) {
    return MATRIX(r, g, b, 0, r, g, b, 0, r, g, b, 0);
}

// clang-format off
static double saturate(double p[4], double s) {
    return MATRIX(.213 + .787 * s, .715 - .715 * s, .072 - .072 * s, 0,
                  .213 - .213 * s, .715 + .285 * s, .072 - .072 * s, 0,
                  .213 - .213 * s, .715 - .715 * s, .072 + .928 * s, 0);
}

static double rotate_hue(double p[4], double c, double s) {
    return MATRIX(
        .213 + c * .787 - s * .213, .715 - c * .715 - s * .715, .072 - c * .072 + s * .928, 0,
        .213 - c * .213 + s * .143, .715 + c * .285 + s * .140, .072 - c * .072 - s * .283, 0,
        .213 - c * .213 - s * .787, .715 - c * .715 + s * .715, .072 + c * .928 + s * .072, 0);
}

static double sepia(double p[4], double rest) {
    return MATRIX(.393 + .607 * rest, .769 - .769 * rest, .189 - .189 * rest, 0,
                  .349 - .349 * rest, .686 + .314 * rest, .168 - .168 * rest, 0,
                  .272 - .272 * rest, .534 - .534 * rest, .131 + .869 * rest, 0);
}
// clang-format on

// Walks from the cell's first corner along the axes, the one with the largest part first.
static double look_up(const RefStep *step, double p[4]) {
    const double *low = step->values, *high = low + 3, *entries = high + 3;
    size_t side = step->width;
    const size_t strides[3] = {3, 3 * side, 3 * side * side};
    double parts[3];
    size_t corner = 0;
    for (size_t c = 0; c < 3; c++) {
        double place = fmin(fmax((p[c] - low[c]) / (high[c] - low[c]), 0), 1) * (step->width - 1);
        size_t cell = (size_t)fmin(place, step->width - 2);
        parts[c] = place - (double)cell;
        corner += cell * strides[c];
        p[c] = entries[3 * cell + c] * (1 - parts[c]) + entries[3 * cell + 3 + c] * parts[c];
    }
    for (int c = 0; step->height == 3 && c < 3; c++)
        p[c] = entries[corner + c];
    for (int turn = 0; step->height == 3 && turn < 3; turn++) {
        int axis = parts[0] >= fmax(parts[1], parts[2]) ? 0 : parts[1] >= parts[2] ? 1 : 2;
        for (int c = 0; c < 3; c++)
            p[c] += parts[axis] * (entries[corner + strides[axis] + c] - entries[corner + c]);
        corner += strides[axis];
        parts[axis] = -1;
    }
    return step->width;
}

static double by_channel(const RefStep *step, double p[4]) {
    const double *v = step->values;
    double alpha = p[3];
    for (int c = 0; c < 3; c++)
        p[c] = step->kind == REF_GAMMA       ? pow(p[c], 1 / v[0])
               : step->kind == REF_POSTERIZE ? round(p[c] * (v[0] - 1)) / (v[0] - 1)
               : step->kind == REF_FILL      ? v[c]
                                             : p[c] * alpha + v[c] * (1 - alpha);
    p[3] = step->kind == REF_FILL ? v[3] : step->kind == REF_FLATTEN ? 1 : alpha;
    return 1;
}

double ref_color(const RefStep *step, double p[4], int x, int y, int width, int height) {
    const double *v = step->values;
    double away =
        hypot(x + 0.5 - width / 2.0, y + 0.5 - height / 2.0) / hypot(width / 2.0, height / 2.0);
#define FORMULA(id, name, low, high, formula)                                                      \
    if (step->kind == REF_##id)                                                                    \
        return formula;
    REF_COLOR_STEPS(FORMULA)
    abort();
}
