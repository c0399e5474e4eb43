#include "chain/analysis.h"

bool chain_renders(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].kind->renders)
            return true;
    return false;
}

bool chain_moves_pixels(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (step_kind_moves_pixels(chain->steps[i].kind))
            return true;
    return false;
}

int chain_eighths(const Chain *chain, int width, int height) {
    const Step *first = chain->steps;
    // The decoder would take its means of the stored values, not of light.
    return chain->count > 0 && first->kind->decoding_eighths && !first->starts_region &&
                   !chain->light
               ? first->kind->decoding_eighths(first, width, height)
               : 0;
}
