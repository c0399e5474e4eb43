// The measure of pixelmatch 7.2: distance in YIQ, and its test for anti-aliasing.
#pragma once

#include "compare/strip_pair.h"

// In rows.
enum { PERCEPTUAL_REACH = 2 };

// For gray or RGB.
bool perceptual_differs(const StripPair *strip_pair, int x, int y, const Rules *rules);

// A pixel none of whose samples is further off than this, of 65535, is within the threshold.
int perceptual_safe_error(double threshold, bool has_alpha);
