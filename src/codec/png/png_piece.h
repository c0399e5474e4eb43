// Filters and compresses some rows of a PNG, in the way that suits their content.
#pragma once

#include "codec/codec.h"

#define ZLIB_HEADER LITERAL("\x78\x5E")

typedef struct {
    size_t filtered_size;
    uint32_t adler; // of the filtered rows
    bool is_last;
    size_t chunk_size;
    uint8_t chunk[]; // a whole IDAT
} PngPiece;

// How many rows a piece has, and the most bytes that it takes.
int png_piece_rows(const ImageInfo *info, const EncodeOptions *options);
size_t png_piece_bound(const ImageInfo *info, int rows);

// From the checksum of the pieces before it, which starts at 1.
uint32_t png_piece_add_to_adler(const PngPiece *piece, uint32_t adler);

// The checksum and the end of the file, after the last piece. `last_chunks` go before IEND.
bool png_pieces_finish(Sink *sink, uint32_t adler, Bytes last_chunks, Error *error);

// Whether other passes of an interlaced image share the zlib stream. All false for a plain image.
typedef struct {
    bool has_earlier, has_later;
} PngPass;

// `info` has the size of the pass.
bool png_piece_compress(const ImageInfo *info, const EncodeOptions *options, const RowStore *input,
                        Span rows, PngPass pass, PngPiece *piece, Error *error);
