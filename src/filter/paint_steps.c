// The colour steps that change alpha.
#include "filter/steps.h"

static bool paint(const char *shader, Color color, Effect *effect, Error *error) {
    *effect = (Effect){.shader = shader};
    return effect_set_color(effect, "color", color, error);
}

static bool fill_reshape(const Step *step, EffectInput *image, Error *error) {
    (void)error;
    image->format = format_holding(image->format, step->arguments[0].color);
    return true;
}

static bool fill_effects(const Step *step, const EffectInput *input, Effect *effects,
                         Error *error) {
    (void)input;
    return paint("fill", step->arguments[0].color, effects, error);
}

const StepKind step_fill = {
    .name = "fill",
    .usage = "COLOR",
    .summary = "Replace colour and alpha; with --region, a redaction",
    .parameters = {{.name = "color",
                    .type = PARAMETER_COLOR,
                    .help = "a CSS name, transparent, or #rrggbb[aa]"}},
    .positional = 1,
    .reshape = fill_reshape,
    .effects = fill_effects,
};

static bool flatten_reshape(const Step *step, EffectInput *image, Error *error) {
    (void)error;
    if (image->format.alpha && !color_is_gray(step->arguments[0].color))
        image->format.colors = 3;
    image->format.alpha = false;
    return true;
}

static bool flatten_effects(const Step *step, const EffectInput *input, Effect *effects,
                            Error *error) {
    (void)input;
    return paint("flatten", color_over_white(step->arguments[0].color), effects, error);
}

const StepKind step_flatten = {
    .name = "flatten",
    .usage = "COLOR",
    .summary = "Composite over a colour, and drop alpha",
    .parameters = {{.name = "color",
                    .type = PARAMETER_COLOR,
                    .help = "a CSS name or #rrggbb",
                    .fallback = "white"}},
    .positional = 1,
    .reshape = flatten_reshape,
    .effects = flatten_effects,
};
