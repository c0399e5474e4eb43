// Compares the colour spaces of two images.
#pragma once

#include "image/info.h"

// Returns whether equal samples mean equal colours in both images, even if they describe their
// colour spaces in different ways.
bool color_spaces_match(const ImageInfo *a, const ImageInfo *b, bool *match, Error *error);
