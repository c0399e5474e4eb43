#pragma once

#include "image/info.h"

// Appends all of a PNG that comes before its pixels.
bool png_header_build(const ImageInfo *info, Blob *header, Error *error);

bool png_append_chunk(Blob *file, const char *type, Bytes data, Error *error);
