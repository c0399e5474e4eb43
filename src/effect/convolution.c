#include "effect/convolution.h"

#include "base/memory.h"
#include "effect/weights.h"

#include <math.h>
#include <stdlib.h>

#include "effect/glsl_in_c.h"
#include "shaders/neighborhood/kernel.glsl"

// Returns whether the convolution filters alpha too.
static bool averages(const double *weights, int taps) {
    for (int i = 0; i < taps; i++)
        if (weights[i] < 0)
            return false;
    return weights_sum(weights, taps) > 0;
}

// Where only the taps with tiny weights are visible, their ratios alone decide the colour.
static bool has_tiny_weight(const double *weights, int taps) {
    for (int i = 0; i < taps; i++)
        if (weights[i] > 0 && ldexp(weights[i], BLEND_SHIFT) < 8192)
            return true;
    return false;
}

static bool has_several_taps(const double *weights, int taps) {
    int count = 0;
    for (int i = 0; i < taps; i++)
        count += weights[i] != 0;
    return count > 1;
}

bool convolution_effect(const Convolution *convolution, bool has_alpha, Effect *effect,
                        Error *error) {
    int taps = convolution->window.width * convolution->window.height;
    double sum = weights_sum(convolution->weights, taps);
    double divisor = convolution->divisor;
    double gain = weights_magnitude(convolution->weights, taps) / fabs(divisor);
    bool is_mean = !convolution->keeps_alpha && averages(convolution->weights, taps);
    bool scales = is_mean && fabs(sum / divisor - 1) > 1e-9;

    double *weights = allocate(taps, sizeof *weights, error);
    if (!weights)
        return false;
    for (int i = 0; i < taps; i++)
        weights[i] = convolution->weights[i] / (is_mean ? sum : divisor);
    bool needs_fine_weights = is_mean && has_alpha && has_tiny_weight(weights, taps);
    int shift = needs_fine_weights ? MAX_SHIFT
                : is_mean          ? BLEND_SHIFT
                                   : weights_shift(gain, SUM_BUDGET);
    Table *table = table_create(taps, error);
    *effect = (Effect){
        .kind = EFFECT_WINDOW,
        .shader = SHADER_kernel,
        .translucent_shader = is_mean ? SHADER_mean_kernel : SHADER_NONE,
        .window = convolution->window,
        .table = table,
        .owned = table,
        .obscures = is_mean && has_several_taps(weights, taps),
        .range = gain + fabs(convolution->bias),
        .alpha_use = needs_fine_weights ? ALPHA_EVERYWHERE : ALPHA_WHERE_SEEN,
    };
    KernelUniforms uniforms = {.shift = shift, .bias = (int)lround(convolution->bias * SAMPLE_ONE)};
    if (scales) {
        uniforms.gain_shift = weights_shift(fabs(sum / divisor), SUM_BUDGET);
        weights_quantize(&(double){sum / divisor}, 1, uniforms.gain_shift, &uniforms.gain);
    }
    EFFECT_SET_UNIFORMS(effect, uniforms);
    if (table) {
        weights_quantize(weights, taps, shift, table->values);
        table_seal(table);
    }
    free(weights);
    return table != NULL;
}
