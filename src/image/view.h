// A View describes a picture as a crop of the stored image, flipped or turned by right angles. It
// holds no pixels. A format can apply one to its compressed data without loss.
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

// The view that shows the whole stored image, unturned.
View view_whole(int width, int height);
bool view_equals(View a, View b);

// Flips or turns the view by an EXIF orientation.
View view_turn(View view, int orientation);

// Crops the view. `columns` and `rows` are in the view's own coordinates, and must lie inside it.
View view_crop(View view, Span columns, Span rows);
