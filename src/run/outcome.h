// Decides what the output file holds: its pixel format, its colour space and its metadata.
#pragma once

#include "image/to_srgb.h"
#include "run/timeline.h"

typedef struct {
    ImageInfo info;
    ToSrgb *to_srgb;  // if the pixels must be converted before the first step
    Color background; // in the output's colour space, and opaque unless the format has alpha
} Outcome;

// Takes the input's profile and metadata. Call outcome_free() even after a failure.
bool outcome_decide(Outcome *outcome, const Timeline *timeline, const Format *format,
                    ImageInfo *input, Error *error);
void outcome_free(Outcome *outcome);
