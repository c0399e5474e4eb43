// PSNR and SSIM. Each is measured for the premultiplied colour and for alpha, and the lower of the
// two counts.
#pragma once

#include "compare/strip_pair.h"

// How many rows above and below a pixel its SSIM window covers.
enum { SSIM_REACH = 5 };

void metrics_add_squared_errors(const StripPair *strip_pair, Tally *tally);
void metrics_add_ssim(const StripPair *strip_pair, Tally *tally);

// The PSNR is in decibels, and infinite if nothing differs.
double metrics_psnr(const Tally *tally);
double metrics_ssim(const Tally *tally);
