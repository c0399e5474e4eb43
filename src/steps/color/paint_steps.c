// The colour steps that change alpha.
#include "steps/steps.h"

#include "effect/glsl_in_c.h"
#include "shaders/color/fill.glsl"
#include "shaders/color/flatten.glsl"

static bool fill_reshape(const Step *step, EffectInput *image, Error *error) {
    (void)error;
    image->format = format_holding(image->format, step->arguments[0].color);
    return true;
}

static bool fill_effects(const Step *step, const EffectInput *input, Effect *effects,
                         Error *error) {
    (void)input, (void)error;
    effects[0] = (Effect){.shader = SHADER_fill};
    EFFECT_SET_UNIFORMS(effects, (FillUniforms){pixel_of_color(step->arguments[0].color)});
    return true;
}

const StepKind step_fill = {
    .name = "fill",
    .usage = "COLOR",
    .summary = "Replace colour and alpha; with --region, a redaction",
    .family = FAMILY_COLOR,
    .example = "teal",
    .checksums = {0x12cc0b2c, 0xafecd48f},
    .can_redact = true,
    .parameters = {{.name = "color",
                    .type = PARAMETER_COLOR,
                    .help = "a CSS name, transparent, or #rrggbb[aa]"}},
    .positional = 1,
    .reshape = fill_reshape,
    .effects = fill_effects,
};

static Color flatten_color(const Step *step, const EffectInput *image) {
    const Argument *color = &step->arguments[0];
    return color_over_white(color->text ? color->color : image->background);
}

static bool flatten_reshape(const Step *step, EffectInput *image, Error *error) {
    (void)error;
    if (image->format.alpha && !color_is_gray(flatten_color(step, image)))
        image->format.colors = 3;
    image->format.alpha = false;
    return true;
}

static bool flatten_effects(const Step *step, const EffectInput *input, Effect *effects,
                            Error *error) {
    (void)error;
    effects[0] = (Effect){.shader = SHADER_flatten};
    EFFECT_SET_UNIFORMS(effects, (FlattenUniforms){pixel_of_color(flatten_color(step, input))});
    return true;
}

const StepKind step_flatten = {
    .name = "flatten",
    .usage = "COLOR",
    .summary = "Composite over a colour, and drop alpha",
    .family = FAMILY_COLOR,
    .example = "gold",
    .checksums = {0xf24e3c2c, 0x0a583c1f},
    .parameters = {{.name = "color",
                    .type = PARAMETER_COLOR,
                    .help = "a CSS name or #rrggbb; if left out, --background, else white",
                    .optional = true}},
    .positional = 1,
    .reshape = flatten_reshape,
    .effects = flatten_effects,
};
