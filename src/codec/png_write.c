// Each piece of rows becomes an IDAT chunk on whichever thread is free. The pieces depend only on
// the image, so the bytes do not vary with the number of threads.
#include "codec/formats.h"
#include "codec/png_header.h"
#include "codec/png_piece.h"

#include <stdlib.h>

typedef struct {
    Writer base;
    Sink *sink;
    const ImageInfo *info;
    Compression compression;
    uint32_t adler;
} PngWriter;

static bool compress_rows(const Writer *base, const RowStore *input, Span rows, uint8_t *piece,
                          Error *error) {
    const PngWriter *writer = (const PngWriter *)base;
    return png_piece_compress(writer->info, writer->compression, input, rows, (PngPiece *)piece,
                              error);
}

static bool write_start(const PngWriter *writer, Error *error) {
    Blob start = {0};
    bool ok = png_header_build(writer->info, &start, error) &&
              sink_write(writer->sink, start.data, start.size, error);
    blob_free(&start);
    return ok;
}

static bool write_pieces(Writer *base, const RowStore *input, Span pieces, Error *error) {
    PngWriter *writer = (PngWriter *)base;
    for (int i = pieces.first; i < pieces.end; i++) {
        const PngPiece *piece = (const PngPiece *)row_at(input, i);
        writer->adler = png_piece_add_to_adler(piece, writer->adler);
        if ((i == 0 && !write_start(writer, error)) ||
            !sink_write(writer->sink, piece->chunk, piece->chunk_size, error) ||
            (piece->is_last && !png_pieces_finish(writer->sink, writer->adler, error)))
            return false;
    }
    return true;
}

static void destroy(Writer *writer) {
    free(writer);
}

Writer *png_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error) {
    PngWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    int rows = png_piece_rows(info);
    *writer = (PngWriter){
        .base = {.compress = compress_rows,
                 .piece_rows = rows,
                 .piece_bytes = png_piece_bound(info, rows),
                 .write = write_pieces,
                 .destroy = destroy},
        .sink = sink,
        .info = info,
        .compression = options->compression,
        .adler = 1,
    };
    return &writer->base;
}
