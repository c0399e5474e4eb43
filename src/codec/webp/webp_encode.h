// Compresses a picture, for a still WebP or for a frame of an animated one.
#pragma once

#include "codec/codec.h"

// About how many copies of the picture the encoder takes in memory.
enum { WEBP_LOSSY_COPIES = 2, WEBP_LOSSLESS_COPIES = 10 };

bool webp_is_lossless(const ImageInfo *info, const EncodeOptions *options);

// Appends a whole WebP file to `encoded`, without profile or metadata.
bool webp_encode(const ImageInfo *info, const EncodeOptions *options, const uint8_t *pixels,
                 Blob *encoded, Error *error);
