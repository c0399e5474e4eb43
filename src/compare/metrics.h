// PSNR and SSIM: the lower of that of the colour times alpha, and that of alpha.
#pragma once

#include "compare/strip_pair.h"

// In rows.
enum { SSIM_REACH = 5 };

void metrics_add_squared_errors(const StripPair *strip_pair, Tally *tally);
void metrics_add_ssim(const StripPair *strip_pair, Tally *tally);

// In decibels; infinite if nothing differs.
double metrics_psnr(const Tally *tally);
double metrics_ssim(const Tally *tally);
