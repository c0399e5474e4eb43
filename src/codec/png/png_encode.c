#include "codec/png/png_encode.h"

#include "codec/png/png_chunk.h"
#include "codec/png/png_piece.h"

#include <png.h>
#include <stdlib.h>

typedef struct {
    const EncodeOptions *options;
    Blob *encoded;
    uint32_t adler;
} PngEncoder;

static bool encode_pass(PngEncoder *encoder, const ImageInfo *info, const uint8_t *pixels,
                        PngPass pass, Error *error) {
    RowStore input = {.row_bytes = row_bytes(info->format, info->width),
                      .strip_rows = info->height,
                      .strips = (uint8_t *[]){(uint8_t *)pixels}};
    int rows = png_piece_rows(info, encoder->options);
    PngPiece *piece = allocate_raw(1, png_piece_bound(info, rows), error);
    bool ok = piece != NULL;
    for (int y = 0; ok && y < info->height; y += rows) {
        ok = png_piece_compress(info, encoder->options, &input,
                                (Span){y, MIN(y + rows, info->height)}, pass, piece, error) &&
             blob_append(encoder->encoded,
                         (Bytes){piece->chunk + CHUNK_HEAD, load_be32(piece->chunk)}, error);
        encoder->adler = ok ? png_piece_add_to_adler(piece, encoder->adler) : 0;
    }
    free(piece);
    return ok;
}

static ImageInfo pass_info(const ImageInfo *info, int pass) {
    return (ImageInfo){.width = (int)PNG_PASS_COLS(info->width, pass),
                       .height = (int)PNG_PASS_ROWS(info->height, pass),
                       .format = info->format};
}

static void gather_pass(const ImageInfo *info, const uint8_t *pixels, int pass, uint8_t *output) {
    ImageInfo part = pass_info(info, pass);
    size_t size = pixel_bytes(info->format);
    for (size_t y = 0; y < (size_t)part.height; y++) {
        const uint8_t *row = pixels + PNG_ROW_FROM_PASS_ROW(y, pass) * info->width * size;
        for (size_t x = 0; x < (size_t)part.width; x++, output += size)
            memcpy(output, row + PNG_COL_FROM_PASS_COL(x, pass) * size, size);
    }
}

// A small image has empty passes, which take no bytes. The first is never empty.
static bool encode_passes(PngEncoder *encoder, const ImageInfo *info, const uint8_t *pixels,
                          Error *error) {
    bool ok = true;
    size_t left = image_bytes(info);
    for (int pass = 0; ok && left > 0; pass++) {
        ImageInfo part = pass_info(info, pass);
        size_t size = image_bytes(&part);
        if (size == 0)
            continue;
        left -= size;
        uint8_t *gathered = allocate_raw(1, size + STRIP_SLACK, error);
        if (!gathered)
            return false;
        gather_pass(info, pixels, pass, gathered);
        ok = encode_pass(encoder, &part, gathered, (PngPass){pass > 0, left > 0}, error);
        free(gathered);
    }
    return ok;
}

bool png_encode(const ImageInfo *info, const EncodeOptions *options, const uint8_t *pixels,
                Blob *encoded, Error *error) {
    PngEncoder encoder = {options, encoded, 1};
    bool ok = info->coding.is_interlaced ? encode_passes(&encoder, info, pixels, error)
                                         : encode_pass(&encoder, info, pixels, (PngPass){0}, error);
    uint32_t adler = htobe32(encoder.adler);
    return ok && BLOB_PUSH(encoded, adler, error);
}
