// Sorts the effects of step after step into passes.
#pragma once

#include "plan/plan.h"
#include "steps/region.h"

typedef struct {
    Plan *plan;
    Shape stored;           // the last pass's output
    int step;               // whose effects are being placed
    double unclamped_range; // of the last effect's result, if a linear step may take that
    bool has_animated_step; // some step so far differs from frame to frame
} PassMaker;

// Where a step fills its effects in.
static inline Effect *passes_next_effects(const Plan *plan) {
    return &plan->effects[plan->effect_count];
}

// Takes those, which turn the image into `result`.
bool passes_add_step(PassMaker *maker, Shape result, Regions regions, bool is_geometry,
                     Error *error);

// The last pass that computes rounds to it, and those after it only move the pixels.
void passes_set_output_depth(Plan *plan, int depth);
