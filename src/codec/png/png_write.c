// Each piece of rows becomes an IDAT chunk on whichever thread is free. The pieces depend only on
// the image, so the bytes do not vary with the number of threads. An interlaced image is
// gathered whole instead.
#include "codec/formats.h"
#include "codec/png/png_chunk.h"
#include "codec/png/png_encode.h"
#include "codec/png/png_header.h"
#include "codec/png/png_piece.h"

#include <stdlib.h>

typedef struct {
    Writer base;
    Sink *sink;
    const ImageInfo *info;
    EncodeOptions options;
    uint32_t adler;
    uint8_t *whole; // of an interlaced image
} PngWriter;

static bool compress_rows(const Writer *base, const RowStore *input, Span rows, uint8_t *piece,
                          Error *error) {
    const PngWriter *writer = (const PngWriter *)base;
    return png_piece_compress(writer->info, &writer->options, input, rows, (PngPass){0},
                              (PngPiece *)piece, error);
}

static bool write_start(const PngWriter *writer, Error *error) {
    Blob start = {0};
    bool ok = png_header_build(writer->info, writer->options.palette, &start, error) &&
              sink_write(writer->sink, start.data, start.size, error);
    blob_free(&start);
    return ok;
}

static Bytes last_chunks(const PngWriter *writer) {
    return blob_bytes(&writer->info->metadata.chunks.after_pixels);
}

static bool write_pieces(Writer *base, const RowStore *input, Span pieces, Error *error) {
    PngWriter *writer = (PngWriter *)base;
    for (int i = pieces.first; i < pieces.end; i++) {
        const PngPiece *piece = (const PngPiece *)row_at(input, i);
        writer->adler = png_piece_add_to_adler(piece, writer->adler);
        if ((i == 0 && !write_start(writer, error)) ||
            !sink_write(writer->sink, piece->chunk, piece->chunk_size, error) ||
            (piece->is_last &&
             !png_pieces_finish(writer->sink, writer->adler, last_chunks(writer), error)))
            return false;
    }
    return true;
}

static bool write_whole(const PngWriter *writer, Error *error) {
    Blob encoded = {0};
    Blob chunk = {0};
    bool ok = png_encode(writer->info, &writer->options, writer->whole, &encoded, error) &&
              write_start(writer, error);
    for (size_t at = 0; ok && at < encoded.size; at += MAX_CHUNK_BYTES) {
        Bytes data = {encoded.data + at, MIN(encoded.size - at, MAX_CHUNK_BYTES)};
        chunk.size = 0;
        ok = png_append_chunk(&chunk, "IDAT", data, error) &&
             sink_write(writer->sink, chunk.data, chunk.size, error);
    }
    blob_free(&encoded);
    blob_free(&chunk);
    return ok && png_finish_file(writer->sink, last_chunks(writer), error);
}

static bool write_interlaced(Writer *base, const RowStore *input, Span rows, Error *error) {
    PngWriter *writer = (PngWriter *)base;
    if (!writer->whole)
        writer->whole = allocate_raw(1, image_bytes(writer->info) + STRIP_SLACK, error);
    if (!writer->whole)
        return false;
    rows_copy(input, rows, writer->whole + rows.first * input->row_bytes);
    return rows.end < writer->info->height || write_whole(writer, error);
}

static void destroy(Writer *writer) {
    free(((PngWriter *)writer)->whole);
    free(writer);
}

Writer *png_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error) {
    PngWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    int rows = png_piece_rows(info, options);
    *writer = (PngWriter){
        .base = {.compress = compress_rows,
                 .piece_rows = rows,
                 .piece_bytes = png_piece_bound(info, rows),
                 .write = write_pieces,
                 .destroy = destroy},
        .sink = sink,
        .info = info,
        .options = *options,
        .adler = 1,
    };
    // It holds the image, its largest pass and the compressed stream.
    if (info->coding.is_interlaced)
        writer->base = (Writer){
            .held_bytes = 3 * image_bytes(info), .write = write_interlaced, .destroy = destroy};
    return &writer->base;
}
