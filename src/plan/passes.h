// Fuses the effects of one step after another into passes.
#pragma once

#include "plan/pass.h"
#include "steps/region.h"

typedef struct {
    Pass *passes;
    int pass_count;
    int still_passes; // how many of the first passes are the same in every frame
    Effect *effects;  // of all passes
    int effect_count, effect_room;
} Plan;

typedef struct {
    Plan *plan;
    Shape stored;           // the last pass's output
    int step;               // the index of the step whose effects are being placed
    double unclamped_range; // of the last effect's result, if a linear step may take that
    bool has_animated_step; // some step so far differs from frame to frame
} PassMaker;

// Returns the room in which the next step is to fill in its effects.
static inline Effect *passes_next_effects(const Plan *plan) {
    return &plan->effects[plan->effect_count];
}

// Adds the effects at passes_next_effects() to the plan's passes; `result` is the shape of their
// output.
bool passes_add_step(PassMaker *maker, Shape result, Regions regions, bool is_geometry,
                     Error *error);

// Makes the last pass that computes round to `depth`. The passes after it only move pixels.
void passes_set_output_depth(Plan *plan, int depth);
