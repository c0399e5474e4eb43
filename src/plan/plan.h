// Fuses a chain into as few passes as it can. Nothing here depends on the device.
#pragma once

#include "filter/chain.h"
#include "plan/pass.h"

// Only the first two members must be set.
typedef struct {
    const Chain *chain;
    Shape input;             // upright, and at its full size
    Color background;        // where no image is
    const ColorSpace *color; // of the pixels; NULL for sRGB
    int canvas[2];           // if not 0, the result is centred on this width and height
    int64_t max_pixels;      // if not 0, for the result of any step

    // For plan_build() alone.
    Reduction reduction;
    int output_depth;
    bool is_still; // it is a frame of an animation whose input stays the same
} PlanRequest;

typedef struct {
    Pass *passes;
    int pass_count;
    int still_passes; // with is_still: how many of the first are the same in every frame
    Effect *effects;  // of all passes
    int effect_count, effect_room;
} Plan;

// The size and the channels that the chain leaves, at the input's depth. It is an ERROR_USAGE if a
// step does not suit the image, as a region that misses it does not.
bool plan_result(const PlanRequest *request, Shape *result, Error *error);

// Samples have at least 16 bits between passes that compute, and `output_depth` after the last.
// Call plan_free() even after a failure.
bool plan_build(Plan *plan, const PlanRequest *request, Error *error);
void plan_free(Plan *plan);
