// --kernel
#include "base/memory.h"
#include "filter/convolution.h"
#include "filter/kernel.h"
#include "filter/steps.h"
#include "filter/weights.h"

#include <math.h>

enum { WEIGHTS, STEP, DIVISOR, BIAS, EDGE };

// Keeps MIN_SUM_SHIFT bits for the weights, and the unclamped result within 2^30.
#define MAX_GAIN 1e4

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

static bool kernel_effect(const Step *step, const EffectInput *input, Effect *effect,
                          Error *error) {
    const Kernel *kernel = step->loaded;
    Convolution convolution = {
        .window = {kernel->width, kernel->height, (int)step->arguments[STEP].number,
                   (Edge)step->arguments[EDGE].number, READ_BY_TAP},
        .weights = kernel->weights,
        .divisor = divisor_of(step),
        .bias = step->arguments[BIAS].number,
    };
    return convolution_effect(&convolution, input->format.alpha, effect, error);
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
