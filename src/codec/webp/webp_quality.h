// Estimates the quality setting of a lossy WebP.
#pragma once

#include "base/bytes.h"

// The quality, from 1 to 100, at which libwebp quantizes about as this lossy frame does; 0 if it is
// not one. `frame` is a VP8 chunk, which may follow an ALPH chunk.
int webp_estimate_quality(Bytes frame);
