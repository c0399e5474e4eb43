// --region, which is a step only in how it is typed: it confines those after it.
#pragma once

#include "filter/chain.h"
#include "image/rectangle.h"

// A run of regions that follow each other, and add up. None means the whole image.
typedef struct {
    const Step *first;
    int count;
} Regions;

// The run that starts at `step`, and the step after it.
Regions regions_take(const Step **step, const Step *end);

bool regions_confine(Regions regions, Effect *effect, Error *error);

// Whether an effect applies anywhere in `part`.
bool regions_touch(const Effect *effect, Rectangle part);

// A redaction must never pass silently undone, so a region that no step uses is an ERROR_USAGE,
// and so is one that misses the image.
bool regions_check_used(const Chain *chain, Error *error);
bool regions_check_hit(Regions regions, int width, int height, Error *error);
