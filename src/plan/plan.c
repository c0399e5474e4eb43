#include "plan/plan.h"

#include "filter/steps.h"
#include "filter/warp.h"
#include "plan/passes.h"
#include "plan/survey.h"

#include <stdlib.h>

typedef struct {
    const PlanRequest *request;
    Plan *plan; // NULL if only the result's shape is wanted
    const Step *next, *end;
    EffectInput image; // after the steps so far
    Regions regions;
    PassMaker passes;
} Builder;

static bool reshape(const Builder *builder, const Step *step, EffectInput *image, Error *error) {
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
    if (kind->is_geometry || builder->regions.count == 0)
        return true;
    // Outside its region the image stays as it was, so a confined step can only add channels.
    image->format.colors = MAX(image->format.colors, before.colors);
    image->format.alpha |= before.alpha;
    return regions_check_hit(builder->regions, image->width, image->height, error);
}

// Multiplies all the linear steps that follow each other.
static bool add_linear_steps(Builder *builder, const Step *end, EffectInput *result, Error *error) {
    ColorMatrix product = color_matrix_identity;
    for (const Step *step = builder->next; step < end; step++) {
        if (!step->kind->matrix)
            continue;
        ColorMatrix matrix = step->kind->matrix(step);
        product = color_matrix_then(&product, &matrix);
        if (!reshape(builder, step, result, error))
            return false;
    }
    if (!builder->plan)
        return true;
    MatrixUse use = {builder->passes.unclamped_range, builder->image.format.colors == 1,
                     end == builder->end ? builder->request->output_depth : 16};
    bool ok = color_matrix_effect(&product, use, passes_next_effects(builder->plan), error);
    passes_next_effects(builder->plan)->takes_unclamped = builder->passes.unclamped_range > 0;
    return ok;
}

// Likewise the transforms: the canvas is sized step by step, and clipped once.
static bool add_transforms(Builder *builder, const Step *end, EffectInput *result, Error *error) {
    Shape source = {result->width, result->height, result->format};
    double size[2] = {source.width, source.height};
    Matrix product = matrix_scaling(1, 1);
    for (const Step *step = builder->next; step < end; step++)
        if (step->kind->transform)
            product = matrix_then(product, step->kind->transform(step, size));
    Warp warp;
    if (!image_set_size(result, size[0], size[1], error) ||
        !warp_of(product, source, result->width, result->height, &warp, error))
        return FAIL_IN(error, "--%s", builder->next->kind->name);
    if (!warp.covers_whole)
        result->format = format_with_background(result->format, result->background);
    if (!builder->plan)
        return true;
    Series series = series_start(&builder->image, passes_next_effects(builder->plan));
    return series_add_transform(&series, warp, result->width, result->height, result->background,
                                error);
}

static bool add_other_step(Builder *builder, EffectInput *result, Error *error) {
    const Step *step = builder->next;
    if (!reshape(builder, step, result, error))
        return false;
    if (!builder->plan)
        return true;
    Effect *effects = passes_next_effects(builder->plan);
    if (!step->kind->effects(step, &builder->image, effects, error))
        return FAIL_IN(error, "--%s", step->kind->name);
    // Only a tiled pass can put back what lies outside a region.
    if (effects[0].kind != EFFECT_RENDER || step->kind->is_geometry || builder->regions.count == 0)
        return true;
    Series series = {
        effects + 1, {result->width, result->height, result->format}, .blending = BLEND_STRAIGHT};
    effects[0].output = series.shape;
    effects[0].output.format.depth = 16;
    return series_add_line(&series, true, (double[]){1}, 0, EDGE_REPEAT, error);
}

// The steps from `first` that are multiplied into one.
static const Step *end_of_group(const Step *first, const Step *end) {
    const Step *step = first + 1;
    while (step < end &&
           ((first->kind->matrix && step->kind->matrix) ||
            (first->kind->transform && step->kind->transform) || step->kind == &step_linear))
        step++;
    return step;
}

// A frame may start after the passes before the first step that moves, unless that step takes an
// unclamped result; then it starts with the pass that gives it.
static void note_motion(Builder *builder, const Step *end) {
    if (!builder->request->is_still || builder->passes.has_moved)
        return;
    if (!builder->next->kind->matrix || builder->passes.unclamped_range == 0)
        builder->plan->still_passes = builder->plan->pass_count;
    for (const Step *step = builder->next; step < end; step++)
        builder->passes.has_moved |= step->moves || step->kind->follows_clock;
}

static bool finish_step(Builder *builder, const EffectInput *result, bool is_geometry,
                        Error *error) {
    builder->image = *result;
    builder->image.reduction = (Reduction){0};
    if (!builder->plan)
        return true;
    bool ok =
        passes_add_step(&builder->passes, (Shape){result->width, result->height, result->format},
                        is_geometry ? (Regions){0} : builder->regions, is_geometry, error);
    builder->image.format = builder->passes.stored.format;
    return ok;
}

static bool add_group(Builder *builder, Error *error) {
    const StepKind *kind = builder->next->kind;
    const Step *end = end_of_group(builder->next, builder->end);
    builder->passes.step = (int)(builder->next - builder->request->chain->steps);
    if (builder->plan)
        note_motion(builder, end);
    EffectInput result = builder->image;
    bool ok = kind->matrix      ? add_linear_steps(builder, end, &result, error)
              : kind->transform ? add_transforms(builder, end, &result, error)
                                : add_other_step(builder, &result, error);
    builder->next = end;
    return ok && finish_step(builder, &result, kind->is_geometry, error);
}

static bool centre_on_canvas(Builder *builder, Error *error) {
    const int *canvas = builder->request->canvas;
    const EffectInput *image = &builder->image;
    if (canvas[0] == 0)
        return true;
    Effect unused = {0};
    Series series =
        series_start(image, builder->plan ? passes_next_effects(builder->plan) : &unused);
    series_add_place(&series, canvas[0], canvas[1], (canvas[0] - image->width) / 2,
                     (canvas[1] - image->height) / 2, image->background);
    EffectInput result = {series.shape.format, canvas[0], canvas[1], .color = image->color};
    return size_check(canvas[0], canvas[1], image->max_pixels, error) &&
           finish_step(builder, &result, true, error);
}

static bool walk(Builder *builder, Error *error) {
    const PlanRequest *request = builder->request;
    const Chain *chain = request->chain;
    Shape input = request->input;
    builder->image = (EffectInput){input.format,
                                   input.width,
                                   input.height,
                                   request->reduction,
                                   request->background,
                                   request->color,
                                   request->max_pixels ? request->max_pixels : INT64_MAX,
                                   chain_light(chain)};
    builder->passes.stored =
        request->reduction.eighths
            ? (Shape){request->reduction.width, request->reduction.height, input.format}
            : input;
    builder->next = chain->steps;
    builder->end = chain->count ? chain->steps + chain->count : chain->steps;
    while (builder->next != builder->end) {
        if (builder->next->kind == &step_linear) {
            builder->next++;
        } else if (builder->next->kind == &step_region) {
            // A region that moves makes every step in it move.
            const Step *first = builder->next;
            builder->regions = regions_take(&first, builder->end);
            builder->passes.unclamped_range = 0;
            if (builder->plan)
                note_motion(builder, first);
            builder->next = first;
        } else if (!add_group(builder, error)) {
            return false;
        }
    }
    if (builder->plan && request->is_still && !builder->passes.has_moved)
        builder->plan->still_passes = builder->plan->pass_count;
    return centre_on_canvas(builder, error);
}

bool plan_result(const PlanRequest *request, Shape *result, Error *error) {
    Builder builder = {.request = request};
    bool ok = walk(&builder, error);
    *result = (Shape){builder.image.width, builder.image.height, builder.image.format};
    return ok;
}

bool plan_build(Plan *plan, const PlanRequest *request, Error *error) {
    int room = (request->chain->count + 1) * MAX_STEP_EFFECTS;
    *plan = (Plan){
        .passes = allocate(room, sizeof *plan->passes, error),
        .effects = allocate(room, sizeof *plan->effects, error),
    };
    if (!plan->passes || !plan->effects)
        return false;
    plan->effect_room = room;
    if (!walk(&(Builder){.request = request, .plan = plan, .passes.plan = plan}, error))
        return false;
    passes_set_output_depth(plan, request->output_depth);
    return true;
}

void plan_free(Plan *plan) {
    for (int i = 0; i < plan->effect_room; i++)
        effect_free(&plan->effects[i]);
    free(plan->effects);
    free(plan->passes);
}
