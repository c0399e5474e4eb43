// Cuts a sweep into bands of outputs whose sources fit a texture, each with its table for
// shaders/make_sweep.glsl.
#pragma once

#include "base/blob.h"
#include "plan/tiling.h"

typedef struct {
    Span outputs;
    int *sources; // the row or column of the input that each row of the texture holds
    int source_count;
    Table *table;
    int weights; // the entries of the table that hold weights; the ranges follow
} Band;

// Appends to an array of Band, which bands_free() releases even after a failure.
bool bands_plan(Blob *bands, const Sweep *sweep, Span outputs, const Tiling *tiling, Error *error);
void bands_free(Blob *bands);
