// Counts the pixels that differ.
#pragma once

#include "compare/strip_pair.h"

// Marks the pixels that are different or excused, and adds them to the tally.
void count_differences(const StripPair *strip_pair, const Rules *rules, Tally *tally);
