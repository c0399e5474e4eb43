// The reference's colour steps, as X(kind, name, least and greatest random value, formula). A
// formula changes the RGBA `p` by the values `v`, with the helpers of reference_color.c, and gives
// how far it may amplify an error. `away` is the pixel's distance from the middle, which is 1 in a
// corner.
//
// The linear steps come first, up to COLOR_MATRIX. Those that no rounding before them can upset
// follow, up to LUT.
#pragma once

// clang-format off
#define REF_COLOR_STEPS(X) \
    X(CHROMA, "chroma", -0.3, 1.6, MATRIX(v[0], 0, 0, 0, 0, v[1], 0, 0, 0, 0, v[2], 0)) \
    X(LUMINANCE, "luminance", -0.4, 0.5, line(p, 1, v[0])) \
    X(GRAYSCALE, "grayscale", 0, 3, v[0] == 0   ? gray(p, 1 / 3.0, 1 / 3.0, 1 / 3.0) \
                                    : v[0] == 1 ? gray(p, .299, .587, .114) \
                                                : gray(p, .2126, .7152, .0722)) \
    X(CONTRAST, "contrast", 0, 3, line(p, v[0], -0.5 * v[0] + 0.5)) \
    X(SATURATION, "saturation", 0, 3, saturate(p, v[0])) \
    X(HUE, "hue", -400, 400, rotate_hue(p, cos(v[0] / 180 * M_PI), sin(v[0] / 180 * M_PI))) \
    X(SEPIA, "sepia", 0, 1, sepia(p, 1 - v[0])) \
    X(INVERT, "invert", 0, 0, line(p, -1, 1)) \
    X(COLOR_MATRIX, "color-matrix", -0.6, 0.9, multiply(p, v)) \
    X(LEVELS, "levels", -0.1, 0.4, line(p, 1 / (v[1] - v[0]), -v[0] / (v[1] - v[0]))) \
    X(VIGNETTE, "vignette", -2, 3, (line(p, 1 - v[0] * away * away, 0), fabs(1 - v[0]))) \
    X(FILL, "fill", 0, 256, by_channel(step, p)) \
    X(FLATTEN, "flatten", 0, 256, by_channel(step, p)) \
    X(LUT, "lut", 0, 0, look_up(step, p)) \
    X(GAMMA, "gamma", 0.1, 5, by_channel(step, p)) \
    X(THRESHOLD, "threshold", 0, 1, (gray(p, .2126, .7152, .0722), line(p, 0, p[0] >= v[0]))) \
    X(POSTERIZE, "posterize", 2, 40, by_channel(step, p))
// clang-format on
