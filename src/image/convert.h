// Converts pixels to the channels and the depth that an output file can hold.
#pragma once

#include "image/color/color.h"
#include "image/pixels.h"

// Alpha that `to` lacks is composited over `background`, and colour that it lacks becomes
// Rec. 709 luma. Rounds once.
void convert_row(const uint8_t *input, PixelFormat from, uint8_t *output, PixelFormat to, int width,
                 Color background);
