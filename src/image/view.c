#include "image/view.h"

#include "image/orient.h"

View view_whole(int width, int height) {
    return (View){.x.stored.end = width, .y.stored.end = height};
}

static bool axis_equals(ViewAxis a, ViewAxis b) {
    return a.stored.first == b.stored.first && a.stored.end == b.stored.end &&
           a.is_reversed == b.is_reversed;
}

bool view_equals(View a, View b) {
    return axis_equals(a.x, b.x) && axis_equals(a.y, b.y) && a.is_transposed == b.is_transposed;
}

View view_turn(View view, int orientation) {
    if (orientation_swaps_sides(orientation))
        view = (View){view.y, view.x, !view.is_transposed};
    view.x.is_reversed ^= orientation_reverses(orientation, true);
    view.y.is_reversed ^= orientation_reverses(orientation, false);
    return view;
}

static ViewAxis axis_crop(ViewAxis axis, Span part) {
    int first = axis.is_reversed ? axis.stored.end - part.end : axis.stored.first + part.first;
    return (ViewAxis){{first, first + span_length(part)}, axis.is_reversed};
}

View view_crop(View view, Span columns, Span rows) {
    return (View){axis_crop(view.x, columns), axis_crop(view.y, rows), view.is_transposed};
}
