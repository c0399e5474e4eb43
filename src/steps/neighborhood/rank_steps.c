// --median, --erode and --dilate: one of a square's samples, by its rank.
#include "effect/builder.h"
#include "steps/steps.h"

enum { RADIUS, EDGE };

static Window square_of(const Step *step) {
    int side = 2 * (int)step->arguments[RADIUS].number + 1;
    return (Window){side, side, 1, (Edge)step->arguments[EDGE].number};
}

static bool median_effects(const Step *step, const EffectInput *input, Effect *effects,
                           Error *error) {
    (void)input, (void)error;
    Window window = square_of(step);
    if (window.width > 1)
        effects[0] =
            (Effect){EFFECT_WINDOW, window.width == 3 ? SHADER_median_of_nine : SHADER_median,
                     .window = window, .obscures = true};
    return true;
}

const StepKind step_median = {
    .name = "median",
    .usage = "R",
    .summary = "The median of a square of side 2R+1, by channel",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "5",
    .can_redact = true,
    .parameters = {[RADIUS] = RADIUS_PARAMETER(15), [EDGE] = EDGE_PARAMETER},
    .positional = 1,
    .effects = median_effects,
};

// A pass of nine taps, spaced as far apart as the square so far is wide, trebles the square's side.
// Returns that spacing for the last pass that makes `radius`.
static int last_step(int radius) {
    return (2 * radius + 1) / 3;
}

static bool extremum_effects(const Step *step, const EffectInput *input, Effect *effects,
                             Error *error) {
    (void)error;
    Effect effect = {EFFECT_WINDOW, step->kind == &step_dilate ? SHADER_dilate : SHADER_erode,
                     .window = square_of(step), .obscures = true};
    int radius = effect.window.width / 2;
    if (radius == 1)
        effects[0] = effect;
    if (radius <= 1)
        return true;
    int steps[MAX_STEP_EFFECTS];
    int count = 0;
    for (; radius > 0; radius -= last_step(radius))
        steps[count++] = last_step(radius);
    EffectBuilder builder = builder_start(input, effects);
    builder_ignore_alpha(&builder);
    while (count > 0)
        builder_add(&builder, effect)->window = (Window){3, 3, steps[--count], effect.window.edge};
    effect.fallback_reach = effect.window.width / 2;
    builder.next[-1].reads_centre = input->format.alpha;
    if (input->format.alpha)
        *builder.next = effect;
    return true;
}

// llvmpipe ends a shader's loops after 65,535 iterations in all, and a fallback pass takes one for
// each tap.
const StepKind step_erode = {
    .name = "erode",
    .usage = "R",
    .summary = "The least of a square of side 2R+1, by channel",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "3",
    .can_redact = true,
    .parameters = {[RADIUS] = RADIUS_PARAMETER(100), [EDGE] = EDGE_PARAMETER},
    .positional = 1,
    .effects = extremum_effects,
};

const StepKind step_dilate = {
    .name = "dilate",
    .usage = "R",
    .summary = "The greatest of a square of side 2R+1, by channel",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "3",
    .can_redact = true,
    .parameters = {[RADIUS] = RADIUS_PARAMETER(100), [EDGE] = EDGE_PARAMETER},
    .positional = 1,
    .effects = extremum_effects,
};
