// The picture of the differences as a PNG with a palette, which has a third of the bytes to
// compress that the PNG writer's RGB would have.
#pragma once

#include "base/sink.h"
#include "codec/png/png_piece.h"
#include "compare/paint.h"

// Starts zeroed but for the first two.
typedef struct {
    Sink *sink;
    const char *name; // for failures
    uint32_t adler;
} PictureFile;

bool picture_file_start(PictureFile *file, Extent canvas, Error *error);

// The size of a piece for `size` bytes of rows.
size_t picture_piece_bound(size_t size);

// On any thread. Each row is a zero, for no filter, and then its indices.
bool picture_piece_compress(Bytes rows, bool is_last, PngPiece *piece, Error *error);

// In order. The last piece ends the file.
bool picture_file_append(PictureFile *file, const PngPiece *piece, Error *error);
