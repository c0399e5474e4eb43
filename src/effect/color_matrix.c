#include "effect/color_matrix.h"

#include "effect/weights.h"

#include <math.h>

#include "effect/glsl_in_c.h"
#include "shaders/color/color_matrix.glsl"

#define MAX_GAIN 1e6

const ColorMatrix color_matrix_identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

ColorMatrix color_matrix_of_line(double slope, double intercept) {
    return (ColorMatrix){
        {{slope, 0, 0, intercept}, {0, slope, 0, intercept}, {0, 0, slope, intercept}}};
}

ColorMatrix color_matrix_then(const ColorMatrix *first, const ColorMatrix *second) {
    ColorMatrix product = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 3; k++)
                product.rows[row][column] += second->rows[row][k] * first->rows[k][column];
        product.rows[row][3] += second->rows[row][3];
    }
    return product;
}

bool color_matrix_keeps_gray(const ColorMatrix *matrix) {
    const double *red = matrix->rows[0];
    for (int row = 1; row < 3; row++)
        if (fabs(weights_sum(matrix->rows[row], 3) - weights_sum(red, 3)) > 1e-12 ||
            fabs(matrix->rows[row][3] - red[3]) > 1e-12)
            return false;
    return true;
}

static bool mixes_channels(const ColorMatrix *matrix) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (row != column && matrix->rows[row][column] != 0)
                return true;
    return false;
}

static int narrow_shift(const double row[4], double range) {
    return weights_shift(weights_magnitude(row, 3) * range + fabs(row[3]), SUM_BUDGET);
}

static bool needs_wide_sums(const ColorMatrix *matrix, double range, int output_depth) {
    // The tolerance is in 16-bit levels: an eighth of an 8-bit level, or one 16-bit level.
    double tolerance = output_depth == 8 ? 32 : 1;
    for (int row = 0; row < 3; row++) {
        int shift = narrow_shift(matrix->rows[row], range);
        if (shift < MIN_SUM_SHIFT || ldexp((1.5 * range + 0.5) * SAMPLE_ONE, -shift) > tolerance)
            return true;
    }
    return false;
}

bool color_matrix_effect(const ColorMatrix *matrix, MatrixUse use, Effect *effect, Error *error) {
    double range = fmax(use.input_range, 1);
    bool mixes = !use.gray_input && mixes_channels(matrix);
    bool wide = needs_wide_sums(matrix, range, use.output_depth);
    ColorRow rows[3];
    for (int channel = 0; channel < 3; channel++) {
        const double *row = matrix->rows[channel];
        double gain = weights_magnitude(row, 4);
        if (!(gain <= MAX_GAIN))
            return FAIL(error, ERROR_USAGE, "the colour steps amplify by more than %.0f together",
                        MAX_GAIN);
        int shift = wide ? weights_shift(gain, WIDE_BUDGET) : narrow_shift(row, range);
        int32_t fixed[4];
        weights_quantize(row, 3, shift, fixed);
        weights_quantize(row + 3, 1, shift, fixed + 3);
        // A gray input's channels are equal, so each can stand for the other two.
        for (int column = 0; !mixes && column < 3; column++) {
            fixed[channel] += column == channel ? 0 : fixed[column];
            fixed[column] *= column == channel;
        }
        rows[channel] = (ColorRow){fixed[0], fixed[1], fixed[2], fixed[3], shift};
    }
    *effect = (Effect){.shader = wide    ? SHADER_wide_matrix
                                 : mixes ? SHADER_color_matrix
                                         : SHADER_color_gain};
    EFFECT_SET_UNIFORMS(effect, (ColorMatrixUniforms){rows[0], rows[1], rows[2]});
    return true;
}
