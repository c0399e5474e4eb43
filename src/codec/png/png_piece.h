// Filters and compresses a piece of a PNG, in the way that suits its content. A piece is a run of
// rows that is compressed by itself, so that several threads can work on one image.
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

// These return how many rows a piece has, and the most bytes that a PngPiece of so many rows takes.
int png_piece_rows(const ImageInfo *info, const EncodeOptions *options);
size_t png_piece_bound(const ImageInfo *info, int rows);

// Returns the Adler-32 up to the end of `piece`, given that of the pieces before it. The checksum
// of no pieces is 1.
uint32_t png_piece_add_to_adler(const PngPiece *piece, uint32_t adler);

// Writes the checksum and the end of the file, after the last piece. `last_chunks` go before IEND.
bool png_pieces_finish(Sink *sink, uint32_t adler, Bytes last_chunks, Error *error);

// Whether other passes of an interlaced image share the zlib stream. All false for a plain image.
typedef struct {
    bool has_earlier, has_later;
} PngPass;

// Compresses `rows` into `piece`. For an interlaced image, `info` has the size of the pass.
bool png_piece_compress(const ImageInfo *info, const EncodeOptions *options, const RowStore *input,
                        Span rows, PngPass pass, PngPiece *piece, Error *error);
