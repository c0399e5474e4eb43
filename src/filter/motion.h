// FROM..TO. It works on a step's text, so that no step need know of it: for each frame the numbers
// are written out, and the step is parsed anew.
#pragma once

#include "base/blob.h"
#include "filter/step.h"

// Numbers are at FROM in frame 0, and at TO in frame `last`, which is at least 1.
typedef struct {
    int frame, last;
} Moment;

typedef struct {
    const StepKind *kind;
    char *value;
    char *beside;
    Blob ranges; // empty if nothing moves
} Motion;

// Finds the ranges in what step_parse() would get, and checks the step at both of their ends.
// Call motion_free() even after a failure.
bool motion_find(Motion *motion, const StepKind *kind, const char *value, const char *beside,
                 Error *error);
void motion_free(Motion *motion);

// Call step_free() even after a failure.
bool motion_parse_step(const Motion *motion, Moment moment, Step *step, Error *error);
