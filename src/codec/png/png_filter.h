// Applies and undoes PNG's row filters.
#pragma once

#include "base/util.h"
#include "codec/png/png_filter_type.h"

// Unfiltering is fastest for this many rows at a time.
enum { UNFILTER_ROWS = 8 };

// Writes the filter's byte, and then `size` more. For the top row, `above` is zeros.
void png_filter_row(PngFilter filter, const uint8_t *row, const uint8_t *above, size_t size,
                    int pixel_bytes, uint8_t *filtered);

// `filtered` holds `count` rows, each a valid filter byte and `size` more.
void png_unfilter_rows(const uint8_t *filtered, int count, const uint8_t *above, size_t size,
                       int pixel_bytes, uint8_t *rows);
