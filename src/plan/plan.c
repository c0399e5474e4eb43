#include "plan/plan.h"

#include "base/memory.h"
#include "filter/region.h"
#include "filter/steps.h"

#include <stdlib.h>

// Each may have two tables, and a shader is promised 16 textures.
enum { MAX_PASS_EFFECTS = 7 };

typedef struct {
    Plan *plan;
    EffectInput image; // after the effects so far
    Regions regions;
    double unclamped_range; // of the last effect's result, if a linear step may take that
} Builder;

// Outside its region the image stays as it was, so a confined step can only add channels.
static PixelFormat format_after(const Step *step, PixelFormat input, bool is_confined) {
    PixelFormat output = step->kind->format ? step->kind->format(step, input) : input;
    if (step->kind->matrix) {
        ColorMatrix matrix = step->kind->matrix(step);
        output.colors = color_matrix_keeps_gray(&matrix) ? input.colors : 3;
    }
    if (step->kind->makes_gray)
        output.colors = 1;
    return is_confined ? (PixelFormat){MAX(input.colors, output.colors),
                                       input.alpha || output.alpha, input.depth}
                       : output;
}

PixelFormat plan_result_format(const Chain *chain, PixelFormat input) {
    Regions regions = {0};
    for (const Step *step = chain->steps; step && step < chain->steps + chain->count;) {
        if (step->kind == &step_region)
            regions = regions_take(&step, chain->steps + chain->count);
        else
            input = format_after(step++, input, regions.count > 0);
    }
    return input;
}

int plan_work_per_pixel(const Chain *chain) {
    int work = 0;
    for (int i = 0; i < chain->count; i++) {
        const Step *step = &chain->steps[i];
        if (step->kind->work || i == 0)
            work += PASS_WORK + (step->kind->work ? step->kind->work(step) : 0);
    }
    return work;
}

// Puts the plan's next effect into the last pass, or into a new one.
static bool place_effect(Builder *builder, PixelFormat result, Error *error) {
    Plan *plan = builder->plan;
    Effect *effect = &plan->effects[plan->effect_count++];
    Pass *pass = &plan->passes[MAX(plan->pass_count - 1, 0)];
    if (plan->pass_count == 0 || effect->window.width > 0 ||
        pass->effect_count == MAX_PASS_EFFECTS) {
        pass = &plan->passes[plan->pass_count++];
        *pass = (Pass){.input = builder->image.format, .effects = effect};
    }
    pass->effect_count++;
    pass->output = builder->image.format = (PixelFormat){result.colors, result.alpha, 16};
    builder->unclamped_range = effect->range;
    return regions_confine(builder->regions, effect, error);
}

// Multiplies all the linear steps that follow each other.
static bool add_linear_steps(Builder *builder, const Step **next, const Step *end, int output_depth,
                             Error *error) {
    ColorMatrix product = color_matrix_identity;
    PixelFormat result = builder->image.format;
    for (; *next < end && (*next)->kind->matrix; ++*next) {
        ColorMatrix matrix = (*next)->kind->matrix(*next);
        product = color_matrix_then(&product, &matrix);
        result = format_after(*next, result, builder->regions.count > 0);
    }
    Effect *effect = &builder->plan->effects[builder->plan->effect_count];
    MatrixUse use = {builder->unclamped_range, builder->image.format.colors == 1,
                     *next == end ? output_depth : 16};
    if (!color_matrix_effect(&product, use, effect, error))
        return false;
    effect->takes_unclamped = builder->unclamped_range > 0;
    return place_effect(builder, result, error);
}

static bool add_step(Builder *builder, const Step *step, Error *error) {
    Effect *effects = &builder->plan->effects[builder->plan->effect_count];
    PixelFormat result = format_after(step, builder->image.format, builder->regions.count > 0);
    bool ok = step->kind->effects(step, &builder->image, effects, error);
    for (int i = 0; ok && i < MAX_STEP_EFFECTS && effects[i].shader; i++)
        ok = place_effect(builder, result, error);
    return ok;
}

bool plan_build(Plan *plan, const Chain *chain, EffectInput input, int output_depth, Error *error) {
    int room = chain->count * MAX_STEP_EFFECTS;
    *plan = (Plan){
        .passes = allocate(room, sizeof *plan->passes, error),
        .effects = allocate(room, sizeof *plan->effects, error),
    };
    if (!plan->passes || !plan->effects)
        return false;
    plan->effect_room = room;
    Builder builder = {.plan = plan, .image = input};
    bool ok = true;
    for (const Step *next = chain->steps; ok && next && next < chain->steps + chain->count;) {
        const Step *end = chain->steps + chain->count;
        if (next->kind == &step_region) {
            builder.regions = regions_take(&next, end);
            builder.unclamped_range = 0;
        } else {
            ok = next->kind->matrix ? add_linear_steps(&builder, &next, end, output_depth, error)
                                    : add_step(&builder, next++, error);
        }
    }
    if (plan->pass_count > 0)
        plan->passes[plan->pass_count - 1].output.depth = output_depth;
    return ok;
}

void plan_free(Plan *plan) {
    for (int i = 0; i < plan->effect_room; i++)
        effect_free(&plan->effects[i]);
    free(plan->effects);
    free(plan->passes);
}

bool pass_has_window(const Pass *pass) {
    return pass->effects[0].window.width > 0;
}

Window pass_window(const Pass *pass) {
    return pass_has_window(pass) ? pass->effects[0].window : (Window){1, 1, 1, EDGE_REPEAT};
}
