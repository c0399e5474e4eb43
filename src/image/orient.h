// EXIF orientation: from the pixels as stored to the picture as it is seen.
#pragma once

#include "image/rows.h"

typedef struct {
    int orientation;   // 1 to 8
    int width, height; // as stored
    int pixel_bytes;
} Orienting;

static inline bool orientation_swaps_sides(int orientation) {
    return orientation >= 5;
}

// Whether the upright image's columns, or its rows, are stored last first.
bool orientation_reverses(int orientation, bool columns);

// The stored rows that are needed to make these upright rows.
Span orient_rows_needed(const Orienting *orienting, Span rows);

// `output` is followed by STRIP_SLACK bytes that may be overwritten.
void orient_rows(const Orienting *orienting, const RowStore *input, Span rows, uint8_t *output);
