// Whether what was found may pass, and one line that says why not.
#pragma once

#include "compare/suite.h"

// Call it for each frame, from frame 0.
void findings_add(Findings *findings, const Tally *tally, int frame);

// Sets the status and the reason. An image that is not present is NULL.
bool verdict_give(ImagePair *pair, InputImage *const images[SIDES], const Rules *rules,
                  Error *error);
