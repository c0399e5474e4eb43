#include "plan/plan.h"

#include "base/memory.h"

#include <stdlib.h>

static int colors_after(const Step *step, int colors) {
    if (step->kind->makes_gray)
        return 1;
    if (!step->kind->matrix)
        return colors;
    ColorMatrix matrix = step->kind->matrix(step);
    return color_matrix_keeps_gray(&matrix) ? colors : 3;
}

PixelFormat plan_result_format(const Chain *chain, PixelFormat input) {
    for (int i = 0; i < chain->count; i++)
        input.colors = colors_after(&chain->steps[i], input.colors);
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

static Effect *add_effect(Plan *plan, Pass *pass) {
    pass->effect_count++;
    return &plan->effects[plan->effect_count++];
}

// Takes a step with a window, if one is next, and then all the linear steps that follow.
static bool build_pass(Plan *plan, Pass *pass, const Step **next, const Step *end, int output_depth,
                       Error *error) {
    const Step *step = *next;
    MatrixUse use = {.input_range = 1, .gray_input = pass->input.colors == 1};
    if (step->kind->effect) {
        Effect *effect = add_effect(plan, pass);
        if (!step->kind->effect(step, pass->input, effect, error))
            return false;
        use.input_range = effect->range;
        step++;
    }
    const Step *first_linear = step;
    ColorMatrix product = color_matrix_identity;
    pass->output = pass->input;
    for (; step < end && step->kind->matrix; step++) {
        ColorMatrix matrix = step->kind->matrix(step);
        product = color_matrix_then(&product, &matrix);
        pass->output.colors = colors_after(step, pass->output.colors);
    }
    *next = step;
    use.output_depth = pass->output.depth = step == end ? output_depth : 16;
    return step == first_linear ||
           color_matrix_effect(&product, use, add_effect(plan, pass), error);
}

bool plan_build(Plan *plan, const Chain *chain, PixelFormat input, int output_depth, Error *error) {
    *plan = (Plan){
        .passes = allocate(chain->count, sizeof *plan->passes, error),
        .effects = allocate(chain->count, sizeof *plan->effects, error),
    };
    if (!plan->passes || !plan->effects)
        return false;
    for (const Step *next = chain->steps; next && next < chain->steps + chain->count;) {
        Pass *pass = &plan->passes[plan->pass_count++];
        *pass = (Pass){.input = input, .effects = plan->effects + plan->effect_count};
        if (!build_pass(plan, pass, &next, chain->steps + chain->count, output_depth, error))
            return false;
        input = pass->output;
    }
    return true;
}

void plan_free(Plan *plan) {
    for (int i = 0; i < plan->effect_count; i++)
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
