#include "compare/picture_file.h"

#include "codec/png/deflate_piece.h"
#include "codec/png/png_chunk.h"
#include "codec/png/png_header.h"

#include <libdeflate.h>

static bool put(PictureFile *file, Bytes bytes, Error *error) {
    return sink_write(file->sink, bytes.data, bytes.size, error);
}

static bool put_chunk(PictureFile *file, const char *type, Bytes data, Error *error) {
    Blob chunk = {0};
    bool ok = png_append_chunk(&chunk, type, data, error) && put(file, blob_bytes(&chunk), error);
    blob_free(&chunk);
    return ok;
}

bool picture_file_start(PictureFile *file, Extent canvas, Error *error) {
    enum { INDEXED = 3 };
    uint8_t header[IHDR_BYTES] = {[IHDR_DEPTH] = 8, [IHDR_COLOR_TYPE] = INDEXED};
    uint8_t palette[PALETTE_SIZE][3];
    store_be32(header, canvas.width);
    store_be32(header + 4, canvas.height);
    paint_palette(palette);
    file->adler = 1;
    return (put(file, PNG_SIGNATURE, error) &&
            put_chunk(file, "IHDR", (Bytes){header, sizeof header}, error) &&
            put_chunk(file, "PLTE", (Bytes){(uint8_t *)palette, sizeof palette}, error) &&
            put_chunk(file, "IDAT", ZLIB_HEADER, error)) ||
           FAIL_IN(error, "%s", file->name);
}

size_t picture_piece_bound(size_t size) {
    return sizeof(PngPiece) + CHUNK_HEAD + deflate_piece_bound(size) + CHUNK_TAIL;
}

bool picture_piece_compress(Bytes rows, bool is_last, PngPiece *piece, Error *error) {
    size_t size = 0;
    if (!deflate_piece(rows, DEFLATE_QUICKEST, is_last, piece->chunk + CHUNK_HEAD, &size, error))
        return false;
    piece->chunk_size = chunk_frame(piece->chunk, "IDAT", size);
    piece->adler = libdeflate_adler32(1, rows.data, rows.size);
    piece->filtered_size = rows.size;
    piece->is_last = is_last;
    return true;
}

bool picture_file_append(PictureFile *file, const PngPiece *piece, Error *error) {
    file->adler = png_piece_add_to_adler(piece, file->adler);
    return (put(file, (Bytes){piece->chunk, piece->chunk_size}, error) &&
            (!piece->is_last || png_pieces_finish(file->sink, file->adler, (Bytes){0}, error))) ||
           FAIL_IN(error, "%s", file->name);
}
