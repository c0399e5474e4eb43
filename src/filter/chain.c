#include "filter/chain.h"

#include "base/memory.h"

#include <stdlib.h>

bool chain_add(Chain *chain, const StepKind *kind, const char *value, Error *error) {
    if (chain->count == MAX_STEPS)
        return FAIL(error, ERROR_USAGE, "a command may have at most %d steps", MAX_STEPS);
    if (!chain->steps)
        chain->steps = allocate(MAX_STEPS, sizeof *chain->steps, error);
    return chain->steps && step_parse(&chain->steps[chain->count++], kind, value, error);
}

void chain_free(Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        step_free(&chain->steps[i]);
    free(chain->steps);
    *chain = (Chain){0};
}
