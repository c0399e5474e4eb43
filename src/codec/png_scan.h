// Finds a PNG's colour, metadata and frames without taking a byte of the source. It looks past the
// pixels, because ImageMagick and others put the orientation after them.
#pragma once

#include "codec/codec.h"

// It leaves damage for the decoder to report, and skips chunks with a wrong CRC, as viewers do.
bool png_scan(Source *source, const ReadOptions *options, ImageInfo *info, Error *error);
