// How a JPEG was compressed, read from its header so that it can be compressed alike.
#pragma once

#include "codec/jpeg/jpeg_failure.h"
#include "image/info.h"

// Describes how the file was compressed. Call it after jpeg_read_header().
Coding jpeg_coding_of(const struct jpeg_decompress_struct *codec);

// Gives each component the quantization table that it has in `coding`. Call it after the colour
// space is set.
void jpeg_use_tables(j_compress_ptr codec, const Coding *coding);
