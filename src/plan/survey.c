#include "plan/survey.h"

#include "filter/steps.h"
#include "plan/pass.h"

static bool step_draws(const Step *step) {
    return step->kind != &step_region && step->kind != &step_linear &&
           (step->moves || !step->kind->work || step->kind->work(step) != ONLY_MOVES);
}

bool chain_draws(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (step_draws(&chain->steps[i]))
            return true;
    return false;
}

int chain_work_per_pixel(const Chain *chain) {
    int work = 0;
    int fewer = 1; // pixels, as a resize mostly leaves
    for (int i = 0; i < chain->count; i++) {
        const Step *step = &chain->steps[i];
        if (step_draws(step) && (step->kind->work || work == 0))
            work += (PASS_WORK + (step->kind->work ? step->kind->work(step) : 0)) / fewer;
        if (step->kind == &step_resize)
            fewer = 4;
    }
    return work;
}

bool chain_renders(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].kind->renders)
            return true;
    return false;
}

bool chain_moves_pixels(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].kind->is_geometry && chain->steps[i].kind != &step_overlay)
            return true;
    return false;
}

const Table *chain_light(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].kind == &step_linear)
            return chain->steps[i].loaded;
    return NULL;
}

int chain_eighths(const Chain *chain, int width, int height) {
    // The decoder would take its means of the stored values, not of light.
    return chain->count > 0 && chain->steps[0].kind == &step_resize && !chain_light(chain)
               ? resize_eighths(chain->steps, width, height)
               : 0;
}
