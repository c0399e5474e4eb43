// A picture as a crop of the stored one, flipped or turned by right angles.
#pragma once

#include "image/pixels.h"

typedef struct {
    Span stored;      // the stored columns or rows that it shows
    bool is_reversed; // it shows the last of them first
} ViewAxis;

typedef struct {
    ViewAxis x, y;
    bool is_transposed; // x runs along the stored rows' index, and y along the columns'
} View;

// The stored picture as it is.
View view_whole(int width, int height);
bool view_equals(View a, View b);

// `orientation` is as in EXIF.
View view_turn(View view, int orientation);

// The columns and rows count in the view, and must lie inside it.
View view_crop(View view, Span columns, Span rows);
