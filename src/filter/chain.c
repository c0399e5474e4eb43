#include "filter/chain.h"

#include "base/memory.h"

#include <stdlib.h>

bool chain_add(Chain *chain, const StepKind *kind, const char *value, Error *error) {
    return chain_add_from(chain, "", kind, value, error);
}

bool chain_add_from(Chain *chain, const char *preset, const StepKind *kind, const char *value,
                    Error *error) {
    if (chain->count == MAX_STEPS)
        return FAIL(error, ERROR_USAGE, "a command may have at most %d steps", MAX_STEPS);
    if (!chain->steps)
        chain->steps = allocate(MAX_STEPS, sizeof *chain->steps, error);
    if (!chain->steps || !step_parse(&chain->steps[chain->count++], kind, value, preset, error))
        return false;
    chain->last_change = MAX(chain->last_change, chain->steps[chain->count - 1].last_change);
    return true;
}

void chain_free(Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        step_free(&chain->steps[i]);
    free(chain->steps);
    *chain = (Chain){0};
}
