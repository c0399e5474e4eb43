// The steps of a command, in the order in which they run.
#pragma once

#include "filter/step.h"

enum { MAX_STEPS = 256 };

// Starts zeroed.
typedef struct {
    Step *steps;
    int count;
    int64_t last_change; // of any file that the steps came from or read
} Chain;

// `value` is what follows the option, or NULL.
bool chain_add(Chain *chain, const StepKind *kind, const char *value, Error *error);

// The same from a preset, whose folder is where relative paths start.
bool chain_add_from(Chain *chain, const char *preset, const StepKind *kind, const char *value,
                    Error *error);

void chain_free(Chain *chain);
