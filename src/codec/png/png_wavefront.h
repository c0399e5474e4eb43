// Undoes the filters of several PNG rows at once, with AVX2.
#pragma once

#include "base/util.h"
#include "codec/png/png_filter_type.h"

// Does the work of png_unfilter_rows() for as many of the first rows as fit an AVX2 vector. Returns
// how many.
int png_unfilter_wavefront(const uint8_t *filtered, int count, const uint8_t *above, size_t size,
                           int pixel_bytes, uint8_t *rows);
