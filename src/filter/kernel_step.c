// --kernel: prepares the weights for shaders/kernel.glsl.
#include "base/memory.h"
#include "filter/kernel.h"
#include "filter/steps.h"
#include "filter/weights.h"

#include <math.h>

enum { WEIGHTS, STEP, DIVISOR, BIAS, EDGE };

// Keeps MIN_SUM_SHIFT bits for the weights, and the unclamped result within 2^30.
#define MAX_GAIN 1e4

// A mean's weights add up to 2^MEAN_SHIFT.
enum { MEAN_SHIFT = 22 };

static double divisor_of(const Step *step) {
    const Argument *divisor = &step->arguments[DIVISOR];
    return divisor->text ? divisor->number : kernel_default_divisor(step->loaded);
}

static double gain_of(const Step *step) {
    const Kernel *kernel = step->loaded;
    return weights_magnitude(kernel->weights, kernel->width * kernel->height) /
           fabs(divisor_of(step));
}

static bool load_kernel(Step *step, const char *beside, Error *error) {
    step->loaded = allocate(1, sizeof(Kernel), error);
    if (!step->loaded || !kernel_load(step->arguments[WEIGHTS].text, beside, step->loaded, error))
        return false;
    step->last_change = ((const Kernel *)step->loaded)->last_change;
    if (divisor_of(step) == 0)
        return FAIL(error, ERROR_USAGE, "--kernel: divisor: it must not be 0");
    return gain_of(step) <= MAX_GAIN ||
           FAIL(error, ERROR_USAGE,
                "--kernel: over a divisor of %g the weights amplify by %g, and the limit is %.0f; "
                "give a larger divisor=",
                divisor_of(step), gain_of(step), MAX_GAIN);
}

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
        if (weights[i] > 0 && ldexp(weights[i], MEAN_SHIFT) < 8192)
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

static bool set_weights(Effect *effect, const int32_t *fixed, int shift, Error *error) {
    int width = effect->window.width;
    int taps = width * effect->window.height;
    int32_t padded[(MAX_KERNEL_SIDE + 1) * MAX_KERNEL_SIDE] = {0};
    int stride = round_up(width, 4);
    for (int i = 0; i < taps; i++)
        padded[i / width * stride + i % width] = fixed[i];
    return effect_set(effect, "weights", padded, stride * effect->window.height, error) &&
           effect_set_int(effect, "shift", shift, error);
}

static bool set_gain(Effect *effect, double gain, Error *error) {
    int shift = weights_shift(fabs(gain), SUM_BUDGET);
    int32_t fixed = 0;
    weights_quantize(&gain, 1, shift, &fixed);
    return effect_set_int(effect, "gain", fixed, error) &&
           effect_set_int(effect, "gain_shift", shift, error);
}

static bool kernel_effect(const Step *step, const EffectInput *input, Effect *effect,
                          Error *error) {
    const Kernel *kernel = step->loaded;
    int taps = kernel->width * kernel->height;
    double sum = weights_sum(kernel->weights, taps);
    double divisor = divisor_of(step);
    double bias = step->arguments[BIAS].number;
    bool is_mean = averages(kernel->weights, taps);
    bool scales = is_mean && fabs(sum / divisor - 1) > 1e-9;

    double weights[MAX_KERNEL_TAPS];
    for (int i = 0; i < taps; i++)
        weights[i] = kernel->weights[i] / (is_mean ? sum : divisor);
    bool needs_fine_weights = is_mean && input->format.alpha && has_tiny_weight(weights, taps);
    int shift = needs_fine_weights ? MAX_SHIFT
                : is_mean          ? MEAN_SHIFT
                                   : weights_shift(gain_of(step), SUM_BUDGET);
    int32_t fixed[MAX_KERNEL_TAPS];
    weights_quantize(weights, taps, shift, fixed);
    *effect = (Effect){
        .shader = "kernel",
        .window = {kernel->width, kernel->height, (int)step->arguments[STEP].number,
                   (Edge)step->arguments[EDGE].number},
        .range = gain_of(step) + fabs(bias),
        .needs_alpha = needs_fine_weights,
        .defines = {{"AVERAGES", is_mean},
                    {"SCALES", scales},
                    {"BIASED", bias != 0},
                    {"MIRRORED", is_mirrored(fixed, kernel->width, taps)}},
    };
    return set_weights(effect, fixed, shift, error) &&
           effect_set_int(effect, "bias", (int32_t)lround(bias * SAMPLE_ONE), error) &&
           (!scales || set_gain(effect, sum / divisor, error));
}

static int kernel_work(const Step *step) {
    const Kernel *kernel = step->loaded;
    return kernel->width * kernel->height;
}

const StepKind step_kernel = {
    .name = "kernel",
    .usage = "K",
    .summary = "Convolve with a named kernel, a file, or numbers",
    .parameters =
        {
            [WEIGHTS] = {.name = "weights",
                         .type = PARAMETER_TEXT,
                         .help =
                             "a kernel's name, a file, or numbers such as '1 2 1; 2 4 2; 1 2 1'"},
            [STEP] = {.name = "step",
                      .type = PARAMETER_WHOLE,
                      .help = "pixels from one weight to the next",
                      .min = 1,
                      .max = 100000,
                      .fallback = "1"},
            [DIVISOR] = {.name = "divisor",
                         .help = "if left out, the kernel's sum, or 1 where that is not above 0",
                         .min = -1e12,
                         .max = 1e12,
                         .optional = true},
            [BIAS] = {.name = "bias",
                      .help = "added after dividing",
                      .min = -1000,
                      .max = 1000,
                      .fallback = "0"},
            [EDGE] = EDGE_PARAMETER,
        },
    .positional = 1,
    .load = load_kernel,
    .effects = kernel_effect,
    .work = kernel_work,
};
