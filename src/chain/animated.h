// Animated parameters, written FROM..TO. They work on a step's text, so that no step need know of
// them: for each frame the numbers are written out, and the step is parsed anew.
#pragma once

#include "base/blob.h"
#include "steps/step.h"

// Numbers are at FROM in frame 0, and at TO in frame `last`, which is at least 1.
typedef struct {
    int frame, last;
} FrameTime;

typedef struct {
    const StepKind *kind;
    char *value;
    char *beside;
    Blob ranges; // empty if nothing moves
} AnimatedValue;

// Finds the ranges in what step_parse() would get, and checks the step at both of their ends.
// Call animated_free() even after a failure.
bool animated_find(AnimatedValue *animated, const StepKind *kind, const char *value,
                   const char *beside, Error *error);
void animated_free(AnimatedValue *animated);

// Parses the step as it is in one frame. Call step_free() even after a failure.
bool animated_parse_step(const AnimatedValue *animated, FrameTime time_of_frame, Step *step,
                         Error *error);
