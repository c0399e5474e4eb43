// Finds a PNG's colour, metadata and frames without taking a byte of the source. It looks past the
// pixels, because ImageMagick and others put the orientation after them.
#pragma once

#include "codec/codec.h"

// Without an fcTL before it, IDAT is only a picture for viewers that cannot animate.
typedef enum { ANIMATION_NONE, ANIMATION_FROM_IDAT, ANIMATION_AFTER_IDAT } PngAnimation;

// Fills in the reader's info and extras, and its frames if the PNG is animated. Damage is left for
// the decoder to report, and chunks with a wrong CRC are skipped as viewers do, unless that would
// lose frames.
bool png_scan(Source *source, const ReadOptions *options, Reader *reader, PngAnimation *animation,
              Error *error);
