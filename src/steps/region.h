// The rectangles of --region, which confine the steps after them.
#pragma once

#include "image/rectangle.h"
#include "steps/step.h"

// A run of regions that follow each other, and add up. None means the whole image.
typedef struct {
    const Step *first;
    int count;
} Regions;

// Whether a --region is "all", which has no rectangle.
static inline bool region_is_all(const Step *region) {
    return !region->loaded;
}

bool regions_confine(Regions regions, Effect *effect, Error *error);

// Gives the rectangles on an image. A redaction must never pass silently undone, so a region that
// misses the image is an ERROR_USAGE.
bool regions_check_hit(Regions regions, int width, int height, Error *error);
