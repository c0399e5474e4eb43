// Inflates a PNG's image data with ISA-L, several times faster than libpng does. The CRCs vouch for
// the data, so the Adler-32 and whatever else follows the last row are ignored, as viewers do.
#pragma once

#include "codec/png/png_chunk_reader.h"

typedef struct PngInflater PngInflater;

// The data comes from the run of IDATs that `chunks` stands at; or, if that is NULL, from `data`.
PngInflater *png_inflater_create(ChunkReader *chunks, Bytes data, Error *error);
void png_inflater_destroy(PngInflater *inflater);

// Returns how many bytes it wrote. If those are fewer than `size`, `error` says why.
size_t png_inflater_read(PngInflater *inflater, uint8_t *out, size_t size, Error *error);
