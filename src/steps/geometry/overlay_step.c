// --overlay
#include "effect/warp.h"
#include "steps/steps.h"

#include <math.h>

#include "effect/glsl_in_c.h"
#include "shaders/geometry/overlay.glsl"

enum { FILE_NAME, ANCHOR, X, Y, SCALE, ROTATE, OPACITY, BLEND };

static bool load_overlay(Step *step, const char *beside, Error *error) {
    return step_add_image(step, beside, step->arguments[FILE_NAME].text, error);
}

static bool overlay_reshape(const Step *step, EffectInput *image, Error *error) {
    (void)error;
    image->format.colors = MAX(image->format.colors, step_image(step, 0)->info.format.colors);
    return true;
}

static Matrix placement(const Step *step, Shape overlay, const EffectInput *under) {
    const Argument *arguments = step->arguments;
    double scale = arguments[SCALE].number;
    Matrix matrix =
        matrix_then(matrix_scaling(scale, scale), matrix_rotation(arguments[ROTATE].number));
    const double size[2] = {overlay.width, overlay.height};
    double box[2] = {overlay.width, overlay.height};
    matrix_grow(&matrix, box);
    double corner[2];
    for (int i = 0; i < 2; i++) {
        int side = i ? (int)arguments[ANCHOR].number / 3 : (int)arguments[ANCHOR].number % 3;
        double room = (i ? under->height : under->width) - box[i];
        double margin = arguments[X + i].number;
        // Whole pixels keep a centred overlay sharp.
        corner[i] = side == 0 ? margin : side == 1 ? floor(room / 2) + margin : room - margin;
    }
    return matrix_then(matrix_about_middle(matrix, size, box),
                       matrix_translation(corner[0], corner[1]));
}

static bool add_image(EffectBuilder *builder, const Step *step, const EffectInput *under,
                      Error *error) {
    StepImage *overlay = BLOB_ITEMS(&step->images, StepImage);
    Recolored image;
    bool ok = recolor(&overlay->image, under->color ? under->color : &(ColorSpace){0},
                      &overlay->recolorings, &image, error);
    builder_add(builder, (Effect){EFFECT_IMAGE, .output = image.shape, .pixels = image.pixels,
                                  .owned = image.owned});
    return ok;
}

static bool overlay_effects(const Step *step, const EffectInput *input, Effect *effects,
                            Error *error) {
    EffectBuilder builder = builder_start(input, effects);
    Warp warp;
    if (!add_image(&builder, step, input, error) ||
        !warp_of(placement(step, builder.shape, input), builder.shape, input->width, input->height,
                 &warp, error))
        return false;
    Effect effect = {.shader = SHADER_overlay,
                     .output = {input->width, input->height, {0}},
                     .reads_centre = true};
    EFFECT_SET_UNIFORMS(&effect,
                        (OverlayUniforms){(int)lround(step->arguments[OPACITY].number * 65536),
                                          (int)step->arguments[BLEND].number});
    return builder_add_warp(&builder, effect, warp, error);
}

#define MARGIN(label)                                                                              \
    {                                                                                              \
        .name = #label, .help = "the margin from that side, or the offset from the middle",        \
        .min = -1e8, .max = 1e8, .fallback = "0"                                                   \
    }

const StepKind step_overlay =
    {
        .name = "overlay",
        .usage = "FILE",
        .summary = "Put another image on top, such as a watermark",
        .family = FAMILY_GEOMETRY,
        .example = "logo.png,at=se,x=8,y=8",
        .keeps_pixels_in_place = true,
        .parameters =
            {
                [FILE_NAME] = {.name = "file", .type = PARAMETER_IMAGE, .help = "an image"},
                [ANCHOR] = {.name = "at",
                            .type = PARAMETER_CHOICE,
                            .help = "where it is anchored",
                            .choices = (const char *const[]){"nw", "n", "ne", "w", "center", "e",
                                                             "sw", "s", "se", NULL},
                            .fallback = "nw"},
                [X] = MARGIN(x),
                [Y] = MARGIN(y),
                [SCALE] = {.name = "scale",
                           .help = "of the overlay",
                           .min = 1e-6,
                           .max = 1e6,
                           .fallback = "1"},
                [ROTATE] = {.name = "rotate",
                            .help = "degrees clockwise; the box around it is anchored",
                            .min = -36000,
                            .max = 36000,
                            .fallback = "0"},
                [OPACITY] = {.name = "opacity",
                             .help = "multiplies its alpha",
                             .min = 0,
                             .max = 1,
                             .fallback = "1"},
                [BLEND] = {.name = "blend",
                           .type = PARAMETER_CHOICE,
                           .help = "as in CSS",
                           .choices =
                               (const char *const[]){"normal",
                                                     "multiply", "screen", "difference", NULL},
                           .fallback = "normal"},
            },
        .positional = 1,
        .is_geometry = true,
        .load = load_overlay,
        .reshape = overlay_reshape,
        .effects = overlay_effects,
};
