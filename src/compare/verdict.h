// Decides whether a pair's differences are within the limits, and words the reason if they are not.
#pragma once

#include "compare/suite.h"

// Adds a frame's tally to the findings. Call it for each frame in order, from frame 0.
void findings_add(Findings *findings, const Tally *tally, int frame);

// Sets the status and the reason. An image that is not present is NULL.
bool verdict_give(ImagePair *pair, InputImage *const images[SIDES], const Rules *rules,
                  Error *error);
