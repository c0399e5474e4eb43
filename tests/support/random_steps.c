// Seeded steps of every kind.
#include "support/cases.h"

#include <math.h>

static double random_weight(Random *random, int style) {
    switch (style) {
    case 0: return random_int(random, 0, 9);
    case 1: return random_int(random, -5, 9);
    case 2: return random_real(random, -0.5, 1);
    case 3: return pow(10, random_real(random, -6, 0));
    default: return one_in(random, 3) ? 0 : random_real(random, 0, 1);
    }
}

RefStep random_kernel(Random *random, int max_side) {
    RefStep step = {.kind = REF_KERNEL, .step = 1};
    int reach = one_in(random, 4) ? max_side / 2 : MIN(max_side / 2, 2);
    step.width = 2 * random_int(random, 0, reach) + 1;
    step.height = 2 * random_int(random, 0, reach) + 1;
    step.edge = "rmw"[random_int(random, 0, 2)];
    int style = random_int(random, 0, 4);
    bool is_mirrored = one_in(random, 3);
    double sum = 0;
    double magnitude = 0;
    for (int i = 0; i < step.width * step.height; i++) {
        int row = MIN(i / step.width, step.height - 1 - i / step.width);
        int twin = row * step.width + MIN(i % step.width, step.width - 1 - i % step.width);
        step.values[i] = is_mirrored && twin < i ? step.values[twin] : random_weight(random, style);
        sum += step.values[i];
        magnitude += fabs(step.values[i]);
    }
    if (one_in(random, 3))
        step.step = random_int(random, 2, one_in(random, 3) ? 300 : 9);
    if (one_in(random, 3))
        step.bias = random_real(random, -0.3, 0.6);
    if (one_in(random, 3) || fabs(sum) * 1000 < magnitude) {
        double sign = one_in(random, 6) ? -1 : 1;
        step.divisor = sign * (magnitude + 1e-3) * random_real(random, 0.3, 2);
    }
    return step;
}

static void fill_lut(Random *random, RefStep *step) {
    step->height = one_in(random, 3) ? 1 : 3;
    step->width = random_int(random, 2, 6);
    bool has_domain = one_in(random, 2);
    for (int c = 0; c < 3; c++) {
        step->values[c] = has_domain ? random_real(random, -0.2, 0.2) : 0;
        step->values[3 + c] = has_domain ? random_real(random, 0.8, 1.5) : 1;
    }
    for (int i = 6; i < 6 + 3 * 6 * 6 * 6; i++)
        step->values[i] = random_real(random, -0.1, 1.1);
}

// Now and then one that takes the method for large sizes.
static double random_size(Random *random, double small, double large) {
    return random_real(random, 0, one_in(random, 3) ? large : small);
}

static void fill_near(Random *random, RefStep *step) {
    double *v = step->values;
    switch (step->kind) {
    case REF_BLUR: v[0] = random_size(random, 2.5, 8); break;
    case REF_SHARPEN: v[0] = random_size(random, 2, 6), v[1] = random_real(random, 0, 3); break;
    case REF_BILATERAL:
        v[0] = random_size(random, 1.5, 4), v[1] = pow(10, random_real(random, -3, 1));
        break;
    case REF_PIXELATE: v[0] = 1 + floor(random_size(random, 8, 50)); break;
    case REF_MEDIAN: v[0] = floor(random_size(random, 3, 6)); break;
    default: v[0] = floor(random_size(random, 5, step->kind == REF_BOX_BLUR ? 30 : 16));
    }
}

static double random_factor(Random *random) {
    return one_in(random, 4) ? 1 : pow(2, random_real(random, one_in(random, 4) ? -3.5 : -1, 1.5));
}

static double random_angle(Random *random) {
    return one_in(random, 3) ? 90 * random_int(random, -4, 4) : random_real(random, -400, 400);
}

static void fill_overlay(Random *random, RefStep *step) {
    double *v = step->values;
    step->width = random_int(random, 1, 15);
    step->height = random_int(random, 1, 15);
    v[0] = random_int(random, 0, 8);
    v[3] = random_factor(random);
    v[4] = one_in(random, 2) ? 0 : random_angle(random);
    v[5] = one_in(random, 2) ? 1 : random_real(random, 0, 1);
    v[6] = random_int(random, 0, 3);
    bool is_opaque = one_in(random, 3);
    for (int i = 0; i < 4 * step->width * step->height; i++)
        v[REF_OVERLAY_PIXELS + i] =
            is_opaque && i % 4 == 3 ? 1 : fmin(fmax(random_int(random, -60, 320) / 255.0, 0), 1);
}

static void fill_geometry(Random *random, RefStep *step) {
    double *v = step->values;
    bool is_whole = one_in(random, 3);
    for (int i = 0; i < 6; i++)
        v[i] = is_whole ? random_int(random, -9, 9) : random_real(random, -9, 9);
    switch (step->kind) {
    case REF_OVERLAY: fill_overlay(random, step); break;
    case REF_FLIP: v[0] = one_in(random, 2); break;
    case REF_ROTATE: v[0] = random_angle(random); break;
    case REF_SCALE:
        for (int i = 0; i < 2; i++)
            v[i] = random_factor(random) * (one_in(random, 4) ? -1 : 1);
        break;
    case REF_CAMERA:
        v[2] = random_factor(random);
        v[3] = one_in(random, 2) ? 0 : random_int(random, 30, 50);
        v[4] = random_int(random, 30, 50);
        break;
    case REF_MATRIX:
        for (int i = 0; i < 4; i++)
            v[i] = i % 3 ? random_real(random, -0.5, 0.5) : random_real(random, 0.6, 2);
        break;
    case REF_CROP:
    case REF_RESIZE:
        for (int i = 0; i < 2; i++)
            v[i] = random_int(random, 3, 70);
        v[2] = step->kind == REF_CROP ? random_int(random, -2, 0) : random_int(random, 0, 3);
        v[3] = step->kind == REF_CROP ? random_int(random, -2, 0) : random_int(random, 0, 4);
        break;
    default: break;
    }
}

RefStep random_step(Random *random, RefKind kind) {
#define RANGE(kind, name, low, high, formula) {low, high},
    static const double ranges[REF_KINDS][2] = {REF_COLOR_STEPS(RANGE)[REF_REGION] = {1, 25}};
    RefStep step = {.kind = kind, .edge = "rmw"[random_int(random, 0, 2)]};
    double *v = step.values;
    double scale =
        kind == REF_CHROMA && one_in(random, 4) ? pow(10, random_real(random, -2, 1.5)) : 1;
    bool is_even = kind != REF_COLOR_MATRIX && one_in(random, 3);
    bool is_paint = kind == REF_FILL || kind == REF_FLATTEN;
    bool is_whole =
        is_paint || kind == REF_GRAYSCALE || kind == REF_POSTERIZE || kind == REF_REGION;
    for (int i = 0; i < 12; i++) {
        double value = scale * random_real(random, ranges[kind][0], ranges[kind][1]);
        v[i] = i && is_even ? v[0] : (is_whole ? floor(value) : value) / (is_paint ? 255 : 1);
    }
    if (kind == REF_LEVELS)
        v[1] += 0.7;
    if (is_paint)
        v[3] = kind == REF_FLATTEN || one_in(random, 2) ? 1 : random_int(random, 64, 255) / 255.0;
    // It reaches into the smallest image.
    for (int i = 0; kind == REF_REGION && i < 2; i++) {
        v[2 + i] = -fmod(v[2 + i], 4);
        v[i] -= v[2 + i];
    }
    if (kind == REF_LUT)
        fill_lut(random, &step);
    else if (kind >= REF_OVERLAY && kind < REF_REGION)
        fill_geometry(random, &step);
    else if (kind >= REF_BILATERAL && kind < REF_OVERLAY)
        fill_near(random, &step);
    return step;
}

RefStep random_linear_step(Random *random) {
    return random_step(random, (RefKind)random_int(random, REF_CHROMA, REF_COLOR_MATRIX));
}

int random_steps(Random *random, RefStep *steps, int most, int max_kernel_side, bool may_be_sharp) {
    int count = random_int(random, 1, most);
    bool has_region = false;
    for (int i = 0; i < count; i++) {
        RefKind kind =
            (RefKind)random_int(random, 0, may_be_sharp || i == 0 ? REF_BILATERAL : REF_LUT);
        if (one_in(random, 2))
            kind =
                one_in(random, 3) ? REF_KERNEL : (RefKind)random_int(random, REF_EDGES, REF_DILATE);
        // A region might miss an image that has changed its size.
        if (one_in(random, 5))
            kind = has_region ? REF_OVERLAY : (RefKind)random_int(random, REF_OVERLAY, REF_MATRIX);
        if (i < count - 1 && one_in(random, 5))
            kind = REF_REGION;
        else if (i == count - 1 && i > 0 && steps[i - 1].kind != REF_REGION && one_in(random, 6))
            kind = REF_LINEAR;
        has_region |= kind == REF_REGION;
        steps[i] =
            kind == REF_KERNEL ? random_kernel(random, max_kernel_side) : random_step(random, kind);
    }
    return count;
}
