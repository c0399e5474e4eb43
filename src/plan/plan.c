#include "plan/plan.h"

#include "base/memory.h"
#include "effect/warp.h"

#include <stdlib.h>

typedef struct {
    const PlanRequest *request;
    Plan *plan;
    EffectInput image; // after the steps so far
    PassMaker passes;
} Planner;

// Multiplies the group's matrices into one effect.
static bool add_color_matrix(Planner *planner, StepGroup group, Error *error) {
    const Chain *chain = planner->request->chain;
    ColorMatrix product = color_matrix_identity;
    for (const Step *step = group.first; step < group.end; step++) {
        ColorMatrix matrix = step->kind->matrix(step);
        product = color_matrix_then(&product, &matrix);
    }
    bool is_last = group.end == chain->steps + chain->count && !chain->ends_with_region;
    MatrixUse use = {planner->passes.unclamped_range, planner->image.format.colors == 1,
                     is_last ? planner->request->output_depth : 16};
    Effect *effect = passes_next_effects(planner->plan);
    bool ok = color_matrix_effect(&product, use, effect, error);
    effect->takes_unclamped = planner->passes.unclamped_range > 0;
    return ok;
}

static bool add_step_effects(Planner *planner, StepGroup group, Shape result, Error *error) {
    const Step *step = group.first;
    Effect *effects = passes_next_effects(planner->plan);
    if (!step->kind->effects(step, &planner->image, effects, error))
        return FAIL_IN(error, "--%s", step->kind->name);
    if (effects[0].kind != EFFECT_RENDER || group.regions.count == 0)
        return true;
    // Only a tiled pass can put back what lies outside a region, so one that copies follows.
    EffectBuilder builder = {effects + 1, result, .blending = BLEND_STRAIGHT};
    effects[0].output = result;
    effects[0].output.format.depth = 16;
    return builder_add_line(&builder, true, (double[]){1}, 0, EDGE_REPEAT, error);
}

// A frame may start after the passes before the first step that changes from frame to frame,
// unless that step takes an unclamped result; then it starts with the pass that gives it.
static void note_animation(Planner *planner, StepGroup group) {
    if (!planner->request->is_still || planner->passes.has_animated_step)
        return;
    if (!group.first->kind->matrix || planner->passes.unclamped_range == 0)
        planner->plan->still_passes = planner->plan->pass_count;
    for (const Step *step = group.first; step < group.end; step++)
        planner->passes.has_animated_step |=
            chain_step_is_animated(planner->request->chain, step) || step->kind->follows_clock;
}

// Adds the effects that were just filled in to the passes. `result` is the shape of their output.
static bool add_passes(Planner *planner, const EffectInput *result, Regions regions,
                       bool is_geometry, Error *error) {
    bool ok =
        passes_add_step(&planner->passes, (Shape){result->width, result->height, result->format},
                        regions, is_geometry, error);
    planner->image = *result;
    planner->image.reduction = (Reduction){0};
    planner->image.format = planner->passes.stored.format;
    return ok;
}

static bool add_group(Planner *planner, StepGroup group, Error *error) {
    const StepKind *kind = group.first->kind;
    planner->passes.step = (int)(group.first - planner->request->chain->steps);
    if (group.first->starts_region)
        planner->passes.unclamped_range = 0;
    note_animation(planner, group);
    EffectInput result = planner->image;
    Warp warp;
    if (!shapes_apply(group, &result, &warp, error))
        return false;
    EffectBuilder builder = builder_start(&planner->image, passes_next_effects(planner->plan));
    bool ok = kind->matrix ? add_color_matrix(planner, group, error)
              : kind->transform
                  ? builder_add_transform(&builder, warp, result.width, result.height,
                                          result.background, error)
                  : add_step_effects(planner, group,
                                     (Shape){result.width, result.height, result.format}, error);
    return ok && add_passes(planner, &result, group.regions, kind->is_geometry, error);
}

static bool centre_on_canvas(Planner *planner, Error *error) {
    const EffectInput *image = &planner->image;
    EffectInput result = *image;
    if (!shapes_centre(planner->request, &result, error))
        return false;
    EffectBuilder builder = builder_start(image, passes_next_effects(planner->plan));
    builder_add_place(&builder, result.width, result.height, (result.width - image->width) / 2,
                      (result.height - image->height) / 2, image->background);
    return add_passes(planner, &result, (Regions){0}, true, error);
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
    Planner planner = {request, plan, shapes_start(request), {plan, .stored = request->input}};
    if (request->reduction.eighths) {
        planner.passes.stored.width = request->reduction.width;
        planner.passes.stored.height = request->reduction.height;
    }
    for (int index = 0; index < chain->count;) {
        StepGroup group = group_at(chain, index);
        if (!add_group(&planner, group, error))
            return false;
        index = (int)(group.end - chain->steps);
    }
    if (request->is_still && !planner.passes.has_animated_step)
        plan->still_passes = plan->pass_count;
    if (!centre_on_canvas(&planner, error))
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
