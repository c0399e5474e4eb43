// Draws one tile of a pass. The draw_ files cut strips into tiles and gather their input, each for
// its kind of pass.
#pragma once

#include "gpu/program.h"
#include "image/rectangle.h"
#include "plan/glsl.h"
#include "run/engine.h"
#include "run/pipeline.h"
#include "run/texels.h"

// A pass as one context draws it.
typedef struct {
    Engine *engine;
    Seat seat;
    Pass pass;
    Tiling tiling;
    char *sources[INPUT_KINDS]; // as far as they have been needed
} Drawing;

void drawing_free(Drawing *drawing);

typedef struct {
    Span columns, rows; // of the output
} Tile;

// A tile whose result is on its way back. Starts zeroed.
typedef struct {
    const Drawing *drawing; // NULL if there is none
    Tile tile;
    int buffer;
} Returning;

// A strip, while its worker has the context.
typedef struct {
    Context *context;
    Strip strip;
    Error *error;
    Returning *returning; // NULL to wait for each tile, as suits a device that is the processor
} Easel;

// How many fragments it has. They may reach beyond it.
Grid tile_fragments(const Drawing *drawing, Tile tile);

// Room for `grid`. What it held may be lost.
uint8_t *tile_buffer(const Drawing *drawing, Grid grid, Error *error);

// Whether it takes a look at the input's pixels to choose the code, and the choice.
bool tile_looks_at_alpha(const Drawing *drawing);
InputKind tile_input_kind(const Drawing *drawing, bool saw_translucent);

// Readies the program, which then needs its input and any uniforms of the pass's kind.
Program *tile_begin(Drawing *drawing, const Easel *easel, Tile tile, InputKind input);

// Draws, and copies the result into the strip: at once, or after the next tile has been sent.
bool tile_finish(const Drawing *drawing, const Easel *easel, Tile tile, Program *program);

// Copies the tile that is returning, if one is.
bool tile_collect_last(const Easel *easel);
