// Fuses a chain into as few passes as it can. Nothing here depends on the device.
#pragma once

#include "filter/chain.h"

// What reading and writing a pixel costs a pass, in taps.
enum { PASS_WORK = 5 };

// One draw over the whole image.
typedef struct {
    PixelFormat input, output;
    const Effect *effects; // only the first may have a window
    int effect_count;
} Pass;

typedef struct {
    Pass *passes;
    int pass_count;
    Effect *effects; // of all passes
    int effect_count, effect_room;
} Plan;

// The channels that the chain leaves, at the input's depth.
PixelFormat plan_result_format(const Chain *chain, PixelFormat input);

// Roughly what drawing a pixel costs, in taps.
int plan_work_per_pixel(const Chain *chain);

// Samples have 16 bits between passes, and `output_depth` after the last.
// Call plan_free() even after a failure.
bool plan_build(Plan *plan, const Chain *chain, EffectInput input, int output_depth, Error *error);
void plan_free(Plan *plan);

bool pass_has_window(const Pass *pass);

// A single tap for a pass that has none.
Window pass_window(const Pass *pass);
