// What a step asks of the engine: a file of shaders/, and the values that go with it.
//
// Names in that file which start with step_ or STEP_ are private to one use of it.
// An effect with a window starts a pass. Its file defines Gathered, NOTHING_GATHERED,
// step_tap(gathered, tap) and step_result(gathered). An effect without one rides on the
// pass before it, and defines step_apply(pixel).
#pragma once

#include "base/error.h"

#include <stddef.h>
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

// Many values, which a step works out once for all images. Release with free().
typedef struct {
    uint64_t checksum; // by which a device knows that it has them already
    int count;
    int32_t values[];
} Table;

typedef struct {
    const char *name;      // after step_
    const int32_t *values; // for an int, an ivec4, an array of them, or a Table of ivec4
    int count;
    uint64_t checksum;
    Table *owned;
} Uniform;

typedef struct {
    const char *shader;
    Window window;
    double range;         // of a result that linear steps take unclamped; 1 is a full sample
    bool takes_unclamped; // from the effect before it
    bool needs_alpha;     // the code for opaque tiles would not give the same pixels
    int code_size;        // of step_apply, in taps
    int rectangles;       // in its uniform "region", to which it is confined; 0 for the whole image
    Define defines[MAX_DEFINES];    // they shape the code; up to the first NULL name
    Uniform uniforms[MAX_UNIFORMS]; // likewise
} Effect;

// Zeroed. Seal it once it is filled.
Table *table_create(int count, Error *error);
void table_seal(Table *table);

// The table must outlive the effect.
void effect_use_table(Effect *effect, const char *name, const Table *table);

// These copy the values.
bool effect_set(Effect *effect, const char *name, const int32_t *values, int count, Error *error);
bool effect_set_int(Effect *effect, const char *name, int32_t value, Error *error);
void effect_free(Effect *effect);
