// What is the same for every file of a command.
#pragma once

#include "codec/codec.h"
#include "filter/chain.h"

#define DEFAULT_MAX_PIXELS 1000000000

typedef struct {
    Chain chain;
    const Format *format; // NULL for the input's
    EncodeOptions encode;
    int depth;        // 0 for the input's
    Color background; // in sRGB
    MetadataPolicy metadata;
    bool srgb;
    bool first_frame;
    bool in_place;
    int64_t max_pixels;
    int workers;
} Settings;
