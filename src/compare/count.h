#pragma once

#include "compare/swath.h"

// Marks the pixels that are different or excused, and adds them to the tally.
void count_differences(const Swath *swath, const Rules *rules, Tally *tally);
