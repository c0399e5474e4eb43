// Works out the size and the channels of the image after each step. It builds nothing, so it is
// quick enough to run for every frame.
#pragma once

#include "chain/chain.h"

// What a plan is made for. Only the first two members must be set.
typedef struct {
    const Chain *chain;
    Shape input;             // upright, and at its full size
    Color background;        // shows where no image is
    const ColorSpace *color; // of the pixels; NULL for sRGB
    int canvas[2];           // if not 0, the result is centred on this width and height
    int64_t max_pixels;      // if not 0, the limit for the result of any step

    // For plan_build() alone.
    Reduction reduction;
    int output_depth;
    bool is_still; // this is a frame of an animation whose input stays the same
} PlanRequest;

// Gives the size and the channels that the chain leaves, at the input's depth. It is an ERROR_USAGE
// if a step does not suit the image, such as a region that misses it.
bool plan_result(const PlanRequest *request, Shape *result, Error *error);

// Steps that are carried out as one: a run of linear colour steps, a run of transforms, or any
// other single step.
typedef struct {
    const Step *first, *end;
    Regions regions; // that confine them
} StepGroup;

// Returns the group that starts with the chain's step number `index`.
StepGroup group_at(const Chain *chain, int index);

// Returns the image as it reaches the first step.
EffectInput shapes_start(const PlanRequest *request);

// Changes `image` to what the group leaves. For transforms, `warp` gets their product.
bool shapes_apply(StepGroup group, EffectInput *image, Warp *warp, Error *error);

// Changes `image` in the same way for centring it on the request's canvas, if there is one.
bool shapes_centre(const PlanRequest *request, EffectInput *image, Error *error);
