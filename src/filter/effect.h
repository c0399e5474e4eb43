// What a step asks of the engine: a file of shaders/, and the values that go with it.
//
// Names in that file which start with step_ or STEP_ are private to one use of it.
// An effect with a window starts a pass. Its file defines Gathered, NOTHING_GATHERED,
// step_tap(gathered, tap) and step_result(gathered). An effect without one rides on the
// pass before it, and defines step_apply(pixel).
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { MAX_DEFINES = 6, MAX_UNIFORMS = 6 };

typedef enum { EDGE_REPEAT, EDGE_MIRROR, EDGE_WRAP } Edge;

// The pixels around an output pixel that an effect reads.
typedef struct {
    int width, height; // in taps; odd, or 0 for no window
    int step;          // pixels from one tap to the next
    Edge edge;
} Window;

typedef struct {
    const char *name; // after STEP_
    int value;
} Define;

typedef struct {
    const char *name; // after step_
    int32_t *values;  // for an int, an ivec4, an array of them, or a Table of ivec4
    int count;
} Uniform;

typedef struct {
    const char *shader;
    Window window;
    double range;     // the largest magnitude of the unclamped result; 1 is a full sample
    bool needs_alpha; // the code for opaque tiles would not give the same pixels
    Define defines[MAX_DEFINES];    // they shape the code; up to the first NULL name
    Uniform uniforms[MAX_UNIFORMS]; // likewise; the effect owns the values
} Effect;

// Copies the values.
bool effect_set(Effect *effect, const char *name, const int32_t *values, int count, Error *error);
bool effect_set_int(Effect *effect, const char *name, int32_t value, Error *error);
void effect_free(Effect *effect);
