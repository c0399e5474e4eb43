// Compresses a PNG's picture or frame that is whole in memory, as interlacing needs it to be.
#pragma once

#include "codec/codec.h"

// Appends one zlib stream, which is interlaced if the coding of `info` is.
bool png_encode(const ImageInfo *info, const EncodeOptions *options, const uint8_t *pixels,
                Blob *encoded, Error *error);
