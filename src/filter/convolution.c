#include "filter/convolution.h"

#include "base/memory.h"
#include "filter/weights.h"

#include <math.h>
#include <stdlib.h>

// Whether it filters alpha too.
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

// Both left to right and top to bottom, as blurs and sharpeners are.
static bool is_mirrored(const int32_t *weights, int width, int taps) {
    for (int i = 0; i < taps; i++)
        if (weights[i] != weights[i + width - 1 - 2 * (i % width)] ||
            weights[i] != weights[taps - 1 - i])
            return false;
    return true;
}

static bool set_gain(Effect *effect, double gain, Error *error) {
    int shift = weights_shift(fabs(gain), SUM_BUDGET);
    int32_t fixed = 0;
    weights_quantize(&gain, 1, shift, &fixed);
    return effect_set_int(effect, "gain", fixed, error) &&
           effect_set_int(effect, "gain_shift", shift, error);
}

// Each row starts a new entry of the table.
static bool set_weights(Effect *effect, const double *weights, int shift, Error *error) {
    int width = effect->window.width;
    int taps = width * effect->window.height;
    int stride = round_up(width, 4);
    int size = stride * effect->window.height;
    int32_t *fixed = allocate(taps + size, sizeof *fixed, error);
    if (!fixed)
        return false;
    weights_quantize(weights, taps, shift, fixed);
    int32_t *padded = fixed + taps;
    for (int i = 0; i < taps; i++)
        padded[i / width * stride + i % width] = fixed[i];
    effect->defines[0] = (Define){"MIRRORED", is_mirrored(fixed, width, taps)};
    bool ok = effect_set(effect, "weights", padded, size, error) &&
              effect_set_int(effect, "shift", shift, error);
    free(fixed);
    return ok;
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
    *effect = (Effect){
        .kind = EFFECT_WINDOW,
        .shader = "kernel",
        .window = convolution->window,
        .range = gain + fabs(convolution->bias),
        .alpha_use = needs_fine_weights ? ALPHA_EVERYWHERE : ALPHA_WHERE_SEEN,
        .defines = {[1] = {"AVERAGES", is_mean},
                    {"SCALES", scales},
                    {"BIASED", convolution->bias != 0}},
    };
    bool ok =
        set_weights(effect, weights, shift, error) &&
        effect_set_int(effect, "bias", (int32_t)lround(convolution->bias * SAMPLE_ONE), error) &&
        (!scales || set_gain(effect, sum / divisor, error));
    free(weights);
    return ok;
}
