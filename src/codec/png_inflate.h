// Reads plain 8- and 16-bit rows from a PNG's IDAT chunks with ISA-L, several times faster than
// libpng does, and still checks every CRC and the Adler-32.
#pragma once

#include "base/source.h"
#include "image/info.h"

typedef struct PngInflater PngInflater;

// The source stands just after the first IDAT's `head`.
PngInflater *png_inflater_create(Source *source, const ImageInfo *info, const uint8_t *head,
                                 Error *error);
void png_inflater_destroy(PngInflater *inflater);

// Samples stay big-endian. After the last row it reads on to the end of IEND.
bool png_inflater_read(PngInflater *inflater, uint8_t *rows, int count, Error *error);
