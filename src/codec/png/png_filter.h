// PNG's row filters, done and undone.
#pragma once

#include "base/util.h"
#include "codec/png/png_filter_type.h"

// How many rows are best undone together.
enum { UNFILTER_ROWS = 8 };

// Writes the filter's byte, and then `size` more. For the top row, `above` is zeros.
void png_filter_row(PngFilter filter, const uint8_t *row, const uint8_t *above, size_t size,
                    int pixel_bytes, uint8_t *filtered);

// `filtered` holds `count` rows, each a valid filter byte and `size` more.
void png_unfilter_rows(const uint8_t *filtered, int count, const uint8_t *above, size_t size,
                       int pixel_bytes, uint8_t *rows);
