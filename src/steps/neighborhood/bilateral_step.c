// --bilateral: prepares the scales for its shader.
#include "effect/weights.h"
#include "steps/steps.h"

#include <math.h>

#include "effect/glsl_in_c.h"
#include "shaders/neighborhood/bilateral.glsl"

enum { SIGMA, RANGE, EDGE };

static int side_of(const Step *step) {
    return 2 * (int)ceil(2 * step->arguments[SIGMA].number) + 1;
}

static bool bilateral_effects(const Step *step, const EffectInput *input, Effect *effects,
                              Error *error) {
    (void)input, (void)error;
    double sigma = step->arguments[SIGMA].number;
    int side = side_of(step);
    if (side == 1)
        return true;
    // A weight of 2^-30 is none, and larger exponents would overflow.
    double by_distance = fmin(M_LOG2E / (2 * sigma * sigma), 30);
    double by_sample = sqrt(M_LOG2E / 2) / step->arguments[RANGE].number / SAMPLE_ONE;
    effects[0] =
        (Effect){EFFECT_WINDOW, SHADER_bilateral,
                 .window = {side, side, 1, (Edge)step->arguments[EDGE].number}, .obscures = true};
    BilateralUniforms uniforms = {.per_pixel = (int)lround(ldexp(by_distance, 24)),
                                  .per_sample = (int)lround(ldexp(by_sample, 29)),
                                  .farthest = (int)fmin(sqrt(30.0) / by_sample, SAMPLE_ONE)};
    EFFECT_SET_UNIFORMS(effects, uniforms);
    return true;
}

const StepKind step_bilateral = {
    .name = "bilateral",
    .usage = "SIGMA",
    .summary = "Smooth, but keep edges",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "5,range=0.2",
    .can_redact = true,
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
};
