// A colour space, in the terms in which files declare it.
#pragma once

#include "base/blob.h"

// The members are in order of precedence. If all are absent, the space is sRGB.
typedef struct {
    bool has_cicp;
    uint8_t cicp[4];
    Blob icc;
    bool has_srgb_chunk;
    uint8_t srgb_intent;
    uint32_t gamma;             // times 100000, or 0
    uint32_t chromaticities[8]; // x and y of white, red, green and blue, likewise
} ColorSpace;
