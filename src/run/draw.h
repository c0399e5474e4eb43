// The stage that draws one pass.
#pragma once

#include "plan/tiling.h"
#include "run/engine.h"
#include "run/pipeline.h"

// Choices that never change a pixel. Zero leaves each to the engine.
typedef struct {
    int strip_rows;
    Packing packing;
    int max_texture_side;
} Tuning;

// Set the first four members, and leave the rest zero.
typedef struct {
    Engine *engine;
    const Pass *pass;
    TilingJob job;
    int max_texture_side;

    Tiling tiling;    // chosen at the first strip, when the device is known
    char *sources[2]; // for opaque and for translucent tiles
} Drawing;

Stage drawing_stage(Drawing *drawing);
void drawing_free(Drawing *drawing);
