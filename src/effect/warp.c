#include "effect/warp.h"

#include "effect/resample.h"
#include "image/orient.h"

#include <math.h>

#include "effect/glsl_in_c.h"
#include "shaders/geometry/transform.glsl"

#define MAX_SCALE 1e6

// This tolerance is far below what a sample can show, and far above the rounding error of
// multiplied matrices.
#define TRACE 1e-7

static double snapped(double value, double within) {
    return fabs(value - round(value)) < within ? round(value) : value;
}

static bool covers_canvas(const Matrix *to_source, Shape shape, int width, int height) {
    for (int corner = 0; corner < 4; corner++) {
        double point[2] = {corner & 1 ? width : 0, corner & 2 ? height : 0};
        if (!(matrix_apply(to_source, point) > 0) || fmin(point[0], point[1]) < -TRACE ||
            point[0] > shape.width + TRACE || point[1] > shape.height + TRACE)
            return false;
    }
    return true;
}

// The filter is a tent as wide as an output pixel is in the source. In perspective the shader works
// its width out.
static void set_radii(Warp *warp) {
    for (int i = 0; i < 2; i++) {
        const double *row = warp->to_source.rows[i];
        warp->radius[i] = matrix_is_affine(&warp->to_source)
                              ? fmax(snapped(sqrt(row[0] * row[0] + row[1] * row[1]), 1e-6), 1)
                              : MAX_WARP_RADIUS;
    }
}

bool warp_of(Matrix forward, Shape shape, int width, int height, Warp *warp, Error *error) {
    // A point with w below 0 is behind the eye, as in CSS. If the whole image is, the matrix is
    // negated.
    double depth = -INFINITY;
    for (int corner = 0; corner < 4; corner++)
        depth = fmax(depth, matrix_apply(&forward, (double[]){corner & 1 ? shape.width : 0,
                                                              corner & 2 ? shape.height : 0}));
    for (int i = 0; depth != 0 && i < 9; i++)
        forward.rows[i / 3][i % 3] /= depth;
    *warp = (Warp){0};
    if (!matrix_invert(&forward, &warp->to_source))
        return FAIL(error, ERROR_USAGE, SINGULAR_MATRIX);
    bool is_affine = matrix_is_affine(&forward);
    for (int i = 0; is_affine && i < 9; i++) {
        double *value = &warp->to_source.rows[i / 3][i % 3];
        *value = snapped(*value, i % 3 == 2 ? TRACE : TRACE / MAX_SIDE);
    }
    for (int i = 0; is_affine && i < 2; i++) {
        double pitch = hypot(warp->to_source.rows[i][0], warp->to_source.rows[i][1]);
        if (!(pitch * MAX_SCALE >= 1 - TRACE && pitch <= MAX_SCALE + 1))
            return FAIL(error, ERROR_USAGE, "it scales by %g, and the range is 1/%.0f to %.0f",
                        1 / pitch, MAX_SCALE, MAX_SCALE);
    }
    set_radii(warp);
    warp->covers_whole = covers_canvas(&warp->to_source, shape, width, height);
    return true;
}

static bool shrink_first(EffectBuilder *builder, Warp *warp, Error *error) {
    const int sides[2] = {builder->shape.width, builder->shape.height};
    Scaling axes[2];
    for (int i = 0; i < 2; i++) {
        // The image is scaled down to the largest size that brings the radius within the limit, but
        // to no less than one pixel.
        int length = warp->radius[i] > MAX_WARP_RADIUS
                         ? (int)fmax(sides[i] / warp->radius[i] * MAX_WARP_RADIUS, 1)
                         : sides[i];
        axes[i] = (Scaling){length, 0, (double)sides[i] / length};
    }
    warp->to_source =
        matrix_then(warp->to_source, matrix_scaling(1 / axes[0].pitch, 1 / axes[1].pitch));
    set_radii(warp);
    for (int i = 0; i < 2; i++)
        warp->radius[i] = axes[i].length == 1 ? 1 : fmin(warp->radius[i], MAX_WARP_RADIUS);
    bool ok = builder_add_scaling(builder, FILTER_BILINEAR, axes[0], axes[1], error);
    builder_settle(builder);
    return ok;
}

bool builder_add_warp(EffectBuilder *builder, Effect effect, Warp warp, Error *error) {
    Blending blending = builder->blending;
    if (fmax(warp.radius[0], warp.radius[1]) > MAX_WARP_RADIUS &&
        !shrink_first(builder, &warp, error))
        return false;
    builder->blending = blending;
    effect.kind = EFFECT_WARP;
    effect.warp = warp;
    builder_add_mean(builder, effect, false);
    return true;
}

// Returns the EXIF orientation that the matrix equals, or 0 if it does more than move whole pixels.
static int orientation_of(const Matrix *to_source) {
    static const int steps[8][4] = {{1, 0, 0, 1}, {-1, 0, 0, 1}, {-1, 0, 0, -1}, {1, 0, 0, -1},
                                    {0, 1, 1, 0}, {0, 1, -1, 0}, {0, -1, -1, 0}, {0, -1, 1, 0}};
    const double(*m)[3] = to_source->rows;
    if (!matrix_is_affine(to_source) || m[0][2] != floor(m[0][2]) || m[1][2] != floor(m[1][2]))
        return 0;
    for (int i = 0; i < COUNT(steps); i++)
        if (m[0][0] == steps[i][0] && m[0][1] == steps[i][1] && m[1][0] == steps[i][2] &&
            m[1][1] == steps[i][3])
            return i + 1;
    return 0;
}

static void add_moves(EffectBuilder *builder, const Matrix *to_source, int orientation, int width,
                      int height, Color background) {
    Shape shape = builder->shape;
    Matrix forward;
    matrix_invert(to_source, &forward);
    double corners[2][2] = {{0, 0}, {shape.width, shape.height}};
    matrix_apply(&forward, corners[0]);
    matrix_apply(&forward, corners[1]);
    int place[2];
    for (int i = 0; i < 2; i++)
        place[i] = (int)CLAMP(fmin(corners[0][i], corners[1][i]), -MAX_SIDE, MAX_SIDE);
    if (orientation_swaps_sides(orientation))
        shape = (Shape){shape.height, shape.width, shape.format};
    if (orientation > 1)
        builder_add(builder, (Effect){EFFECT_TURN, .output = shape, .orientation = orientation});
    builder_add_place(builder, width, height, place[0], place[1], background);
}

bool builder_add_transform(EffectBuilder *builder, Warp warp, int width, int height,
                           Color background, Error *error) {
    int orientation = orientation_of(&warp.to_source);
    if (orientation) {
        add_moves(builder, &warp.to_source, orientation, width, height, background);
        return true;
    }
    Effect effect = {.shader = SHADER_transform_on_nothing, .output = {width, height, {0}}};
    if (background.alpha > 0) {
        effect.shader = background.alpha == ONE ? SHADER_transform_opaque : SHADER_transform;
        effect.translucent_shader = SHADER_transform;
        EFFECT_SET_UNIFORMS(&effect, (TransformUniforms){pixel_of_color(background)});
    }
    return builder_add_warp(builder, effect, warp, error);
}
