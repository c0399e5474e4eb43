// Each kind of tiled pass draws a part of a strip in its own way.
#pragma once

#include "plan/bands.h"
#include "run/tile.h"

// Also for a pass of colour steps, whose window is one pixel.
bool draw_window(Drawing *drawing, const Easel *easel, Tile part);

// `bands` starts zeroed, and lasts from strip to strip.
bool draw_sweep(Drawing *drawing, const Easel *easel, Tile part, Blob *bands);

// A source that stays in a texture from frame to frame. Starts zeroed.
typedef struct {
    Engine *engine;
    Texture texture;
    bool is_translucent;
} Resident;

void resident_free(void *kept);

// With a `resident`, the strip's input must be whole.
bool draw_warp(Drawing *drawing, const Easel *easel, Tile part, Resident *resident);
