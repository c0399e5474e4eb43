// Rectangles of pixels, counted from the top left.
#pragma once

#include "base/error.h"
#include "image/pixels.h"

// The column `right` and the row `bottom` lie outside the rectangle.
typedef struct {
    int32_t left, top, right, bottom;
} Rectangle;

// Parses WxH+X+Y, with sides from 1 to MAX_SIDE and offsets of either sign. If `has_offset` is not
// NULL, WxH alone is accepted too, and lies at the origin. The caller writes the error message.
bool rectangle_parse(const char *text, Rectangle *rectangle, bool *has_offset);

// Parses WxH; anything else is an ERROR_USAGE.
bool size_parse(const char *text, int sides[2], Error *error);

// Fails with an ERROR_IMAGE if a side is beyond MAX_SIDE, or the area is beyond `max_pixels`.
bool size_check(double width, double height, int64_t max_pixels, Error *error);

static inline int rectangle_width(Rectangle rectangle) {
    return rectangle.right - rectangle.left;
}

static inline int rectangle_height(Rectangle rectangle) {
    return rectangle.bottom - rectangle.top;
}

static inline bool rectangle_is_empty(Rectangle rectangle) {
    return rectangle.left >= rectangle.right || rectangle.top >= rectangle.bottom;
}

// The part of the rectangle that lies in an image of this size, which may be empty.
static inline Rectangle rectangle_clip(Rectangle rectangle, int width, int height) {
    return (Rectangle){CLAMP(rectangle.left, 0, width), CLAMP(rectangle.top, 0, height),
                       CLAMP(rectangle.right, 0, width), CLAMP(rectangle.bottom, 0, height)};
}

// The smallest rectangle that holds both.
static inline Rectangle rectangle_union(Rectangle a, Rectangle b) {
    if (rectangle_is_empty(a) || rectangle_is_empty(b))
        return rectangle_is_empty(a) ? b : a;
    return (Rectangle){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                       MAX(a.bottom, b.bottom)};
}
