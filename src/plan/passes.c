#include "plan/passes.h"

static bool is_there(const Effect *effect) {
    return effect->shader || effect->kind != EFFECT_PIXEL;
}

static bool starts_pass(const Effect *effect) {
    return effect->kind != EFFECT_PIXEL && !effect->fallback_reach;
}

// Puts the effect into the last pass, or into a new one.
static Pass *place_effect(PassMaker *maker, const Effect *effect, Shape output) {
    Plan *plan = maker->plan;
    Pass *pass = &plan->passes[MAX(plan->pass_count - 1, 0)];
    if (effect->fallback_reach) {
        pass->fallback_pass = effect;
        return pass;
    }
    bool is_closed = plan->pass_count == (maker->has_animated_step ? plan->still_passes : 0);
    if (is_closed || starts_pass(effect) || !effect_is_tiled(pass->effects[0]) ||
        pass->effect_count == MAX_PASS_EFFECTS) {
        pass = &plan->passes[plan->pass_count];
        *pass = (Pass){.source = effect->kind == EFFECT_IMAGE ? NO_IMAGE : plan->pass_count,
                       .second_source = NO_IMAGE,
                       .input = maker->stored,
                       .step = maker->step};
        plan->pass_count++;
    }
    pass->effects[pass->effect_count++] = effect;
    pass->output = maker->stored = output;
    return pass;
}

bool passes_add_step(PassMaker *maker, Shape result, Regions regions, bool is_geometry,
                     Error *error) {
    Plan *plan = maker->plan;
    Effect *effects = passes_next_effects(plan);
    int count = 0;
    int last = -1;
    for (; count < MAX_STEP_EFFECTS && is_there(&effects[count]); count++)
        last = starts_pass(&effects[count]) ? count : last;
    plan->effect_count += count;
    int origin = plan->pass_count;
    Shape before = maker->stored;
    // After several passes, what lies outside a region must come from the image before the step.
    bool needs_origin = last > 0 && !is_geometry && regions.count > 0;
    result.format.depth = 16;
    maker->unclamped_range = 0;
    for (int i = 0; i < count; i++) {
        Effect *effect = &effects[i];
        Pass *pass = place_effect(maker, effect,
                                  i < last || effect_only_moves(effect) ? effect->output : result);
        if (i == last && !is_geometry && effects[0].kind != EFFECT_RENDER)
            pass->hidden_color = effects[0].obscures ? HIDDEN_COLOR_ERASED : HIDDEN_COLOR_KEPT;
        if (i == last && (effect->reads_centre || needs_origin)) {
            pass->second_source = origin;
            pass->second = before;
        }
        if (i >= last && !regions_confine(regions, effect, error))
            return false;
        maker->unclamped_range = effect->range;
    }
    return true;
}

void passes_set_output_depth(Plan *plan, int depth) {
    int last = plan->pass_count - 1;
    while (last >= plan->still_passes && effect_only_moves(plan->passes[last].effects[0]))
        last--;
    for (int i = last; last >= plan->still_passes && i < plan->pass_count; i++) {
        plan->passes[i].output.format.depth = depth;
        if (i > last)
            plan->passes[i].input.format.depth = depth;
    }
}
