// --kernel
#include "base/memory.h"
#include "effect/builder.h"
#include "effect/convolution.h"
#include "effect/weights.h"
#include "steps/neighborhood/kernel.h"
#include "steps/steps.h"

#include <math.h>
#include <stdlib.h>

enum { WEIGHTS, STEP, DIVISOR, BIAS, EDGE };

// This limit keeps MIN_SUM_SHIFT bits for the weights, and the unclamped result within 2^30.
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
    step->files_fingerprint = ((const Kernel *)step->loaded)->files_fingerprint;
    if (divisor_of(step) == 0)
        return FAIL(error, ERROR_USAGE, "--kernel: divisor: it must not be 0");
    return gain_of(step) <= MAX_GAIN ||
           FAIL(error, ERROR_USAGE,
                "--kernel: over a divisor of %g the weights amplify by %g, and the limit is %.0f; "
                "give a larger divisor=",
                divisor_of(step), gain_of(step), MAX_GAIN);
}

// Returns whether the kernel is a plain mean and the product of a symmetric row and a symmetric
// column. It gives their weights from the centre outward.
static bool separate(const Step *step, double row[MAX_LINE_RADIUS + 1],
                     double column[MAX_LINE_RADIUS + 1]) {
    const Kernel *kernel = step->loaded;
    int taps = kernel->width * kernel->height;
    const double *centre = &kernel->weights[taps / 2];
    for (int i = 0; i <= kernel->width / 2; i++)
        row[i] = centre[i];
    for (int i = 0; i <= kernel->height / 2; i++)
        column[i] = centre[i * kernel->width];
    for (int i = 0; i < taps; i++) {
        double product = row[abs(i % kernel->width - kernel->width / 2)] *
                         column[abs(i / kernel->width - kernel->height / 2)];
        if (kernel->weights[i] < 0 || fabs(kernel->weights[i] * *centre - product) > 1e-9 * product)
            return false;
    }
    return *centre > 0 && !step->arguments[DIVISOR].text && step->arguments[BIAS].number == 0 &&
           step->arguments[STEP].number == 1;
}

static bool kernel_effect(const Step *step, const EffectInput *input, Effect *effect,
                          Error *error) {
    const Kernel *kernel = step->loaded;
    double row[MAX_LINE_RADIUS + 1];
    double column[MAX_LINE_RADIUS + 1];
    Edge edge = (Edge)step->arguments[EDGE].number;
    // From 7x7 on, two passes cost less. They would be less precise where alpha is faint.
    if (MIN(kernel->width, kernel->height) >= 7 && !input->format.alpha &&
        separate(step, row, column)) {
        EffectBuilder builder = builder_start(input, effect);
        builder_ignore_alpha(&builder);
        return builder_add_line(&builder, false, column, kernel->height / 2, edge, error) &&
               builder_add_line(&builder, true, row, kernel->width / 2, edge, error);
    }
    Convolution convolution = {
        .window = {kernel->width, kernel->height, (int)step->arguments[STEP].number, edge},
        .weights = kernel->weights,
        .divisor = divisor_of(step),
        .bias = step->arguments[BIAS].number,
    };
    return convolution_effect(&convolution, input->format.alpha, effect, error);
}

const StepKind step_kernel = {
    .name = "kernel",
    .usage = "K",
    .summary = "Convolve with a named kernel, a file, or numbers",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "box-blur,step=7",
    .can_redact = true,
    .parameters =
        {
            [WEIGHTS] = {.name = "weights",
                         .type = PARAMETER_KERNEL,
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
};
