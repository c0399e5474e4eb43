#pragma once

#include "image/info.h"

// Whether equal samples mean equal colours in both, however each says so.
bool color_spaces_match(const ImageInfo *a, const ImageInfo *b, bool *match, Error *error);
