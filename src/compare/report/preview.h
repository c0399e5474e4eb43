// A pair's images as files that a browser shows as they were compared.
#pragma once

#include "compare/suite.h"

typedef struct {
    const char *type; // what follows "image/"; NULL if there is no preview
    Blob file;
} Preview;

// Returns the image's own file if a browser shows that correctly, and else a PNG of the pair's
// worst frame. There is no preview of an image that cannot be read, or that takes more than `room`
// bytes.
Preview preview_of_image(const Suite *suite, const ImagePair *pair, Side side, size_t room);

Preview preview_of_differences(Suite *suite, const ImagePair *pair, int workers);
