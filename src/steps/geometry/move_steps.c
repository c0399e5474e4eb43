// --crop and --flip, which only move pixels.
#include "effect/builder.h"
#include "image/rectangle.h"
#include "steps/steps.h"

typedef struct {
    Rectangle rectangle;
    bool has_offset;
} Crop;

static bool load_crop(Step *step, const char *beside, Error *error) {
    (void)beside;
    Crop *crop = step->loaded = allocate(1, sizeof *crop, error);
    return crop &&
           (rectangle_parse(step->arguments[0].text, &crop->rectangle, &crop->has_offset) ||
            FAIL(error, ERROR_USAGE, "--crop: '%s' is not WxH or WxH+X+Y with sides from 1 to %d",
                 step->arguments[0].text, MAX_SIDE));
}

static Rectangle part_to_keep(const Step *step, const EffectInput *image) {
    const Crop *crop = step->loaded;
    Rectangle part = rectangle_clip(crop->rectangle, image->width, image->height);
    if (crop->has_offset)
        return part;
    int left = (image->width - part.right) / 2;
    int top = (image->height - part.bottom) / 2;
    return (Rectangle){left, top, left + part.right, top + part.bottom};
}

static bool crop_reshape(const Step *step, EffectInput *image, Error *error) {
    Rectangle part = part_to_keep(step, image);
    if (rectangle_is_empty(part))
        return FAIL(error, ERROR_USAGE, "%s misses the image, which is %dx%d",
                    step->arguments[0].text, image->width, image->height);
    return image_set_size(image, rectangle_width(part), rectangle_height(part), error);
}

static bool crop_effects(const Step *step, const EffectInput *input, Effect *effects,
                         Error *error) {
    (void)error;
    EffectBuilder builder = builder_start(input, effects);
    Rectangle part = part_to_keep(step, input);
    builder_add_place(&builder, rectangle_width(part), rectangle_height(part), -part.left,
                      -part.top, input->background);
    return true;
}

const StepKind step_crop = {
    .name = "crop",
    .usage = "WxH[+X+Y]",
    .summary = "Keep a rectangle; without an offset, the middle",
    .family = FAMILY_GEOMETRY,
    .example = "120x80+100+20",
    .parameters = {{.name = "rectangle",
                    .type = PARAMETER_PIXELS,
                    .help = "in pixels from the top left; it is clipped to the image"}},
    .positional = 1,
    .is_geometry = true,
    .load = load_crop,
    .reshape = crop_reshape,
    .effects = crop_effects,
};

static bool flip_effects(const Step *step, const EffectInput *input, Effect *effects,
                         Error *error) {
    (void)error;
    EffectBuilder builder = builder_start(input, effects);
    builder_add(&builder,
                (Effect){EFFECT_TURN, .orientation = step->arguments[0].number > 0 ? 4 : 2});
    return true;
}

const StepKind step_flip = {
    .name = "flip",
    .usage = "h|v",
    .summary = "Mirror left and right, or top and bottom",
    .family = FAMILY_GEOMETRY,
    .example = "h",
    .parameters = {{.name = "direction",
                    .type = PARAMETER_CHOICE,
                    .help = "h swaps left and right",
                    .choices = (const char *const[]){"h", "v", NULL}}},
    .positional = 1,
    .is_geometry = true,
    .effects = flip_effects,
};
