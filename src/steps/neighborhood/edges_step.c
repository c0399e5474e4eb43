#include "steps/steps.h"

static bool edges_effects(const Step *step, const EffectInput *input, Effect *effects,
                          Error *error) {
    (void)input, (void)error;
    effects[0] =
        (Effect){EFFECT_WINDOW, SHADER_edges, .window = {3, 3, 1, (Edge)step->arguments[0].number}};
    return true;
}

const StepKind step_edges = {
    .name = "edges",
    .summary = "Sobel magnitude of each channel, over 4",
    .family = FAMILY_NEIGHBORHOOD,
    .example = " --gamma 2",
    .parameters = {EDGE_PARAMETER},
    .effects = edges_effects,
};
