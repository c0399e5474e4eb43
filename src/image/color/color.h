// A single colour, as users give one.
#pragma once

#include "base/error.h"
#include "image/pixels.h"

typedef struct {
    uint16_t red, green, blue, alpha;
} Color;

// Parses a CSS name, "transparent", #rgb, #rrggbb or #rrggbbaa; anything else is an ERROR_USAGE.
bool color_parse(const char *text, Color *color, Error *error);

Color color_over_white(Color color);
bool color_is_gray(Color color);

// Returns `format`, with any further channels that `color` needs.
PixelFormat format_holding(PixelFormat format, Color color);
