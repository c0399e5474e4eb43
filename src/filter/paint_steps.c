// The colour steps that change alpha.
#include "filter/steps.h"

static bool paint(const char *shader, Color color, Effect *effect, Error *error) {
    *effect = (Effect){.shader = shader};
    return effect_set(effect, "color", (int32_t[]){color.red, color.green, color.blue, color.alpha},
                      4, error);
}

static PixelFormat fill_format(const Step *step, PixelFormat input) {
    Color color = step->arguments[0].color;
    return (PixelFormat){color_is_gray(color) ? input.colors : 3,
                         input.alpha || color.alpha < 65535, input.depth};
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
    .format = fill_format,
    .effects = fill_effects,
};

static PixelFormat flatten_format(const Step *step, PixelFormat input) {
    return (PixelFormat){input.alpha && !color_is_gray(step->arguments[0].color) ? 3 : input.colors,
                         false, input.depth};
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
    .format = flatten_format,
    .effects = flatten_effects,
};
