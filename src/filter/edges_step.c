#include "filter/steps.h"

static bool edges_effects(const Step *step, const EffectInput *input, Effect *effects,
                          Error *error) {
    (void)input, (void)error;
    effects[0] = (Effect){EFFECT_WINDOW, "edges",
                          .window = {3, 3, 1, (Edge)step->arguments[0].number, READ_BY_TAP}};
    return true;
}

static int edges_work(const Step *step) {
    (void)step;
    return 12;
}

const StepKind step_edges = {
    .name = "edges",
    .summary = "Sobel magnitude of each channel, over 4",
    .parameters = {EDGE_PARAMETER},
    .effects = edges_effects,
    .work = edges_work,
};
