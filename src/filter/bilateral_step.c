// --bilateral: prepares the scales for shaders/bilateral.glsl.
#include "filter/steps.h"
#include "filter/weights.h"

#include <math.h>

enum { SIGMA, RANGE, EDGE };

static int side_of(const Step *step) {
    return 2 * (int)ceil(2 * step->arguments[SIGMA].number) + 1;
}

static bool bilateral_effects(const Step *step, const EffectInput *input, Effect *effects,
                              Error *error) {
    (void)input;
    double sigma = step->arguments[SIGMA].number;
    int side = side_of(step);
    if (side == 1)
        return true;
    // A weight of 2^-30 is none, and larger exponents would overflow.
    double by_distance = fmin(M_LOG2E / (2 * sigma * sigma), 30);
    double by_sample = sqrt(M_LOG2E / 2) / step->arguments[RANGE].number / SAMPLE_ONE;
    const int32_t scales[] = {(int32_t)lround(ldexp(by_distance, 24)),
                              (int32_t)lround(ldexp(by_sample, 29)),
                              (int32_t)fmin(sqrt(30) / by_sample, SAMPLE_ONE), 0};
    effects[0] =
        (Effect){EFFECT_WINDOW, "bilateral",
                 .window = {side, side, 1, (Edge)step->arguments[EDGE].number, READ_AT_LENGTH}};
    return effect_set(effects, "scales", scales, COUNT(scales), error);
}

static int bilateral_work(const Step *step) {
    return 8 * side_of(step) * side_of(step);
}

const StepKind step_bilateral = {
    .name = "bilateral",
    .usage = "SIGMA",
    .summary = "Smooth, but keep edges",
    .parameters =
        {[SIGMA] = {.name = "sigma", .help = "of the distance, in pixels", .min = 0, .max = 10},
         [RANGE] = {.name = "range",
                    .help = "the sigma of the distance in RGB",
                    .min = 0.001,
                    .max = 10,
                    .fallback = "0.1"},
         [EDGE] = EDGE_PARAMETER},
    .positional = 1,
    .effects = bilateral_effects,
    .work = bilateral_work,
};
