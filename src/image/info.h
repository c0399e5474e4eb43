// What is known of an image before its pixels are.
#pragma once

#include "image/pixels.h"

// How many pixels share a chroma sample; zero where that means nothing.
typedef struct {
    int x, y;
} Subsampling;

typedef struct {
    int width, height;
    PixelFormat format;
    Subsampling subsampling; // of a colour JPEG
} ImageInfo;
