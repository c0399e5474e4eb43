// The measure of pixelmatch 7.2: distance in YIQ, and its test for anti-aliasing.
#pragma once

#include "compare/strip_pair.h"

// How many rows above and below a pixel the test for anti-aliasing reads.
enum { PERCEPTUAL_REACH = 2 };

// Returns whether the pixel differs visibly. The strip pair must be gray or RGB, with or without
// alpha.
bool perceptual_differs(const StripPair *strip_pair, int x, int y, const Rules *rules);

// Returns an error, on a scale to 65535, up to which a pixel's samples may all differ while the
// pixel stays within the threshold.
int perceptual_safe_error(double threshold, bool has_alpha);
