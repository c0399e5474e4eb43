#include "plan/plan.h"

#include "base/memory.h"
#include "filter/warp.h"
#include "plan/passes.h"

#include <stdlib.h>

typedef struct {
    const PlanRequest *request;
    Plan *plan;
    EffectInput image; // after the steps so far
    PassMaker passes;
} Builder;

// Multiplies the group's matrices into one effect.
static bool add_color_matrix(Builder *builder, StepGroup group, Error *error) {
    const Chain *chain = builder->request->chain;
    ColorMatrix product = color_matrix_identity;
    for (const Step *step = group.first; step < group.end; step++) {
        ColorMatrix matrix = step->kind->matrix(step);
        product = color_matrix_then(&product, &matrix);
    }
    bool is_last = group.end == chain->steps + chain->count && !chain->ends_with_region;
    MatrixUse use = {builder->passes.unclamped_range, builder->image.format.colors == 1,
                     is_last ? builder->request->output_depth : 16};
    Effect *effect = passes_next_effects(builder->plan);
    bool ok = color_matrix_effect(&product, use, effect, error);
    effect->takes_unclamped = builder->passes.unclamped_range > 0;
    return ok;
}

static bool add_step_effects(Builder *builder, StepGroup group, Shape result, Error *error) {
    const Step *step = group.first;
    Effect *effects = passes_next_effects(builder->plan);
    if (!step->kind->effects(step, &builder->image, effects, error))
        return FAIL_IN(error, "--%s", step->kind->name);
    if (effects[0].kind != EFFECT_RENDER || group.regions.count == 0)
        return true;
    // Only a tiled pass can put back what lies outside a region, so one that copies follows.
    Series series = {effects + 1, result, .blending = BLEND_STRAIGHT};
    effects[0].output = result;
    effects[0].output.format.depth = 16;
    return series_add_line(&series, true, (double[]){1}, 0, EDGE_REPEAT, error);
}

// A frame may start after the passes before the first step that changes from frame to frame,
// unless that step takes an unclamped result; then it starts with the pass that gives it.
static void note_motion(Builder *builder, StepGroup group) {
    if (!builder->request->is_still || builder->passes.has_moved)
        return;
    if (!group.first->kind->matrix || builder->passes.unclamped_range == 0)
        builder->plan->still_passes = builder->plan->pass_count;
    for (const Step *step = group.first; step < group.end; step++)
        builder->passes.has_moved |=
            chain_step_moves(builder->request->chain, step) || step->kind->follows_clock;
}

// Sorts the effects that were just filled in into passes. They turn the image into `result`.
static bool add_passes(Builder *builder, const EffectInput *result, Regions regions,
                       bool is_geometry, Error *error) {
    bool ok =
        passes_add_step(&builder->passes, (Shape){result->width, result->height, result->format},
                        regions, is_geometry, error);
    builder->image = *result;
    builder->image.reduction = (Reduction){0};
    builder->image.format = builder->passes.stored.format;
    return ok;
}

static bool add_group(Builder *builder, StepGroup group, Error *error) {
    const StepKind *kind = group.first->kind;
    builder->passes.step = (int)(group.first - builder->request->chain->steps);
    if (group.first->starts_region)
        builder->passes.unclamped_range = 0;
    note_motion(builder, group);
    EffectInput result = builder->image;
    Warp warp;
    if (!shapes_apply(group, &result, &warp, error))
        return false;
    Series series = series_start(&builder->image, passes_next_effects(builder->plan));
    bool ok = kind->matrix ? add_color_matrix(builder, group, error)
              : kind->transform
                  ? series_add_transform(&series, warp, result.width, result.height,
                                         result.background, error)
                  : add_step_effects(builder, group,
                                     (Shape){result.width, result.height, result.format}, error);
    return ok && add_passes(builder, &result, group.regions, kind->is_geometry, error);
}

static bool centre_on_canvas(Builder *builder, Error *error) {
    const EffectInput *image = &builder->image;
    EffectInput result = *image;
    if (!shapes_centre(builder->request, &result, error))
        return false;
    Series series = series_start(image, passes_next_effects(builder->plan));
    series_add_place(&series, result.width, result.height, (result.width - image->width) / 2,
                     (result.height - image->height) / 2, image->background);
    return add_passes(builder, &result, (Regions){0}, true, error);
}

bool plan_build(Plan *plan, const PlanRequest *request, Error *error) {
    const Chain *chain = request->chain;
    int room = (chain->count + 1) * MAX_STEP_EFFECTS;
    *plan = (Plan){
        .passes = allocate(room, sizeof *plan->passes, error),
        .effects = allocate(room, sizeof *plan->effects, error),
    };
    if (!plan->passes || !plan->effects)
        return false;
    plan->effect_room = room;
    Builder builder = {request, plan, shapes_start(request), {plan, .stored = request->input}};
    if (request->reduction.eighths) {
        builder.passes.stored.width = request->reduction.width;
        builder.passes.stored.height = request->reduction.height;
    }
    for (int index = 0; index < chain->count;) {
        StepGroup group = group_at(chain, index);
        if (!add_group(&builder, group, error))
            return false;
        index = (int)(group.end - chain->steps);
    }
    if (request->is_still && !builder.passes.has_moved)
        plan->still_passes = plan->pass_count;
    if (!centre_on_canvas(&builder, error))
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
