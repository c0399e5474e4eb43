// The steps of a command, in the order in which they run.
#pragma once

#include "filter/step.h"

enum { MAX_STEPS = 256 };

// Starts zeroed.
typedef struct {
    Step *steps;
    int count;
} Chain;

// `value` is what follows the option, or NULL.
bool chain_add(Chain *chain, const StepKind *kind, const char *value, Error *error);
void chain_free(Chain *chain);
