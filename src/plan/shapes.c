#include "plan/shapes.h"

#include "effect/builder.h"
#include "effect/warp.h"

StepGroup group_at(const Chain *chain, int index) {
    const Step *first = &chain->steps[index];
    const Step *end = first + 1;
    while (end < chain->steps + chain->count && !end->starts_region &&
           ((first->kind->matrix && end->kind->matrix) ||
            (first->kind->transform && end->kind->transform)))
        end++;
    return (StepGroup){first, end,
                       first->kind->is_geometry ? (Regions){0} : chain_regions(chain, first)};
}

EffectInput shapes_start(const PlanRequest *request) {
    return (EffectInput){
        .format = request->input.format,
        .width = request->input.width,
        .height = request->input.height,
        .reduction = request->reduction,
        .background = request->background,
        .color = request->color,
        .max_pixels = request->max_pixels ? request->max_pixels : INT64_MAX,
        .light = request->chain->light,
    };
}

static bool apply_step(const Step *step, Regions regions, EffectInput *image, Error *error) {
    const StepKind *kind = step->kind;
    PixelFormat before = image->format;
    if (kind->reshape && !kind->reshape(step, image, error))
        return FAIL_IN(error, "--%s", kind->name);
    if (kind->matrix) {
        ColorMatrix matrix = kind->matrix(step);
        image->format.colors = color_matrix_keeps_gray(&matrix) ? before.colors : 3;
    }
    if (kind->makes_gray)
        image->format.colors = 1;
    if (regions.count == 0)
        return true;
    // Outside its region the image stays as it was, so a confined step can only add channels.
    image->format.colors = MAX(image->format.colors, before.colors);
    image->format.alpha |= before.alpha;
    return regions_check_hit(regions, image->width, image->height, error);
}

// The canvas is sized step by step, and clipped once.
static bool apply_transforms(StepGroup group, EffectInput *image, Warp *warp, Error *error) {
    Shape source = {image->width, image->height, image->format};
    double size[2] = {source.width, source.height};
    Matrix product = matrix_scaling(1, 1);
    for (const Step *step = group.first; step < group.end; step++)
        product = matrix_then(product, step->kind->transform(step, size));
    if (!image_set_size(image, size[0], size[1], error) ||
        !warp_of(product, source, image->width, image->height, warp, error))
        return FAIL_IN(error, "--%s", group.first->kind->name);
    if (!warp->covers_whole)
        image->format = format_with_background(image->format, image->background);
    return true;
}

bool shapes_apply(StepGroup group, EffectInput *image, Warp *warp, Error *error) {
    if (group.first->kind->transform)
        return apply_transforms(group, image, warp, error);
    for (const Step *step = group.first; step < group.end; step++)
        if (!apply_step(step, group.regions, image, error))
            return false;
    return true;
}

bool shapes_centre(const PlanRequest *request, EffectInput *image, Error *error) {
    const int *canvas = request->canvas;
    if (canvas[0] == 0)
        return true;
    if (canvas[0] > image->width || canvas[1] > image->height)
        image->format = format_around(image->format, image->background);
    return image_set_size(image, canvas[0], canvas[1], error);
}

bool plan_result(const PlanRequest *request, Shape *result, Error *error) {
    const Chain *chain = request->chain;
    EffectInput image = shapes_start(request);
    for (int index = 0; index < chain->count;) {
        StepGroup group = group_at(chain, index);
        if (!shapes_apply(group, &image, &(Warp){0}, error))
            return false;
        index = (int)(group.end - chain->steps);
    }
    bool ok = shapes_centre(request, &image, error);
    *result = (Shape){image.width, image.height, image.format};
    return ok;
}
