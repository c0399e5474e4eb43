// Filters and compresses some rows of a PNG, in the way that suits their content.
#pragma once

#include "codec/codec.h"

typedef struct {
    size_t filtered_size;
    uint32_t adler; // of the filtered rows
    bool is_last;
    size_t chunk_size;
    uint8_t chunk[]; // a whole IDAT
} PngPiece;

size_t png_piece_bound(const ImageInfo *info, int rows);

bool png_piece_compress(const ImageInfo *info, Compression compression, const RowStore *input,
                        Span rows, PngPiece *piece, Error *error);
