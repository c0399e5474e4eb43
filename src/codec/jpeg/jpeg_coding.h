// How a JPEG was compressed, read from its header so that it can be compressed alike.
#pragma once

#include "codec/jpeg/jpeg_failure.h"
#include "image/info.h"

// After jpeg_read_header().
Coding jpeg_coding_of(const struct jpeg_decompress_struct *codec);

// After the colour space is set: gives each component the table that it had.
void jpeg_use_tables(j_compress_ptr codec, const Coding *coding);
