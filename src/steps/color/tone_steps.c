// Colour steps that take each channel, or the luma, through a curve.
#include "effect/curve.h"
#include "effect/weights.h"
#include "steps/steps.h"

#include <math.h>

#include "effect/glsl_in_c.h"
#include "shaders/color/threshold.glsl"
#include "shaders/color/vignette.glsl"

static bool curve_step_effects(const Step *step, const EffectInput *input, Effect *effects,
                               Error *error) {
    (void)input, (void)error;
    effects[0] = curve_effect(step->loaded);
    return true;
}

static double apply_gamma(const void *step, int channel, double value) {
    (void)channel;
    return pow(value, 1 / ((const Step *)step)->arguments[0].number);
}

static bool load_gamma(Step *step, const char *beside, Error *error) {
    (void)beside;
    step->loaded = curve_tabulate(apply_gamma, step, 1, error);
    return step->loaded != NULL;
}

const StepKind step_gamma = {
    .name = "gamma",
    .usage = "G",
    .summary = "Raise each channel to the power 1/G",
    .family = FAMILY_COLOR,
    .example = "2",
    .checksums = {0x408523df, 0x765cd6b6},
    .parameters = {{.name = "gamma", .help = "above 1 it brightens", .min = 0.01, .max = 100}},
    .positional = 1,
    .load = load_gamma,
    .effects = curve_step_effects,
};

static double apply_posterize(const void *step, int channel, double value) {
    (void)channel;
    double top = ((const Step *)step)->arguments[0].number - 1;
    return round(value * top) / top;
}

static bool load_posterize(Step *step, const char *beside, Error *error) {
    (void)beside;
    step->loaded = curve_tabulate(apply_posterize, step, 1, error);
    return step->loaded != NULL;
}

const StepKind step_posterize = {
    .name = "posterize",
    .usage = "N",
    .summary = "Round each channel to N levels",
    .family = FAMILY_COLOR,
    .example = "4",
    .checksums = {0xdb01bffb, 0x0465b795},
    .parameters = {{.name = "levels",
                    .type = PARAMETER_WHOLE,
                    .help = "evenly spaced, from 0 to 1",
                    .min = 2,
                    .max = 65536}},
    .positional = 1,
    .load = load_posterize,
    .effects = curve_step_effects,
};

static bool check_levels(Step *step, const char *beside, Error *error) {
    (void)beside;
    return fabs(step->arguments[1].number - step->arguments[0].number) >= 1e-4 ||
           FAIL(error, ERROR_USAGE, "--levels: LOW and HIGH must be at least 0.0001 apart");
}

// This step is a matrix, but unlike a linear step it neither takes nor gives unclamped values.
static bool levels_effects(const Step *step, const EffectInput *input, Effect *effects,
                           Error *error) {
    double low = step->arguments[0].number;
    double scale = 1 / (step->arguments[1].number - low);
    ColorMatrix matrix = color_matrix_of_line(scale, -low * scale);
    return color_matrix_effect(&matrix, (MatrixUse){1, input->format.colors == 1, 16}, effects,
                               error);
}

const StepKind step_levels = {
    .name = "levels",
    .usage = "LOW,HIGH",
    .summary = "Stretch so that LOW becomes 0 and HIGH 1",
    .family = FAMILY_COLOR,
    .example = "0.2,0.7",
    .checksums = {0x715de8d7, 0x91d481e5},
    .parameters =
        {{.name = "low", .help = "becomes black; 16/255 is a number too", .min = -1, .max = 2},
         {.name = "high", .help = "becomes white", .min = -1, .max = 2}},
    .positional = 2,
    .load = check_levels,
    .effects = levels_effects,
};

static bool threshold_effects(const Step *step, const EffectInput *input, Effect *effects,
                              Error *error) {
    (void)input, (void)error;
    effects[0] = (Effect){.shader = SHADER_threshold};
    // 0.2 is a little more than a fifth in binary, and a fifth must reach it.
    double least = ceil(step->arguments[0].number * SAMPLE_ONE * 10000 - 1e-3);
    EFFECT_SET_UNIFORMS(effects, (ThresholdUniforms){.least = (int)least});
    return true;
}

const StepKind step_threshold = {
    .name = "threshold",
    .usage = "T",
    .summary = "White where Rec. 709 luma is at least T, else black",
    .family = FAMILY_COLOR,
    .example = "0.5",
    .checksums = {0x7eef9509, 0xb9875711},
    .parameters = {{.name = "level", .help = "the darkest that becomes white", .min = 0, .max = 1}},
    .positional = 1,
    .makes_gray = true,
    .effects = threshold_effects,
};

static bool vignette_effects(const Step *step, const EffectInput *input, Effect *effects,
                             Error *error) {
    (void)error;
    enum { UNIT = 1 << 16, STRENGTH_UNIT = 1 << 19 };
    double scale =
        UNIT / sqrt((double)input->width * input->width + (double)input->height * input->height);
    int shift = weights_shift(scale, WIDE_BUDGET);
    effects[0] = (Effect){.shader = SHADER_vignette};
    VignetteUniforms uniforms = {input->width, input->height, (int)lround(ldexp(scale, shift)),
                                 shift, (int)lround(step->arguments[0].number * STRENGTH_UNIT)};
    EFFECT_SET_UNIFORMS(effects, uniforms);
    return true;
}

const StepKind step_vignette = {
    .name = "vignette",
    .usage = "S",
    .summary = "Darken toward the corners",
    .family = FAMILY_COLOR,
    .example = "1",
    .checksums = {0xfae60baa, 0xc3a7a1b9},
    .parameters = {{.name = "strength",
                    .help = "1 makes the corners black; below 0 brightens them",
                    .min = -10,
                    .max = 10}},
    .positional = 1,
    .effects = vignette_effects,
};
