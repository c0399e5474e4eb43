#include "plan/survey.h"

#include "filter/steps.h"
#include "plan/pass.h"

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
