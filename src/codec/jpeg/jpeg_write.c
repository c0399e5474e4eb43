#include "codec/formats.h"
#include "codec/jpeg/jpeg_encode.h"
#include "codec/jpeg/jpeg_walk.h"

#include <stdlib.h>

// Up to two cores are kept busy by decoding and drawing. With more, a large image is compressed in
// pieces, whose restart markers make it a little slower to decode.
enum { MOST_SERIAL_THREADS = 2, PIECE_PIXELS = 256 * 1024, LEAST_PIXELS = 4000000 };

typedef struct {
    Writer base;
    EncodeOptions options;
    Blob *pieces; // each a JPEG of its own, until it is written
    int piece_count;
    JpegEncoder whole;
} JpegWriter;

static bool write_rows(Writer *base, const RowStore *input, Span rows, Error *error) {
    return jpeg_encode(&((JpegWriter *)base)->whole, input, rows, error);
}

// No useful bound on a piece's size is known, so the writer holds them itself.
static bool compress_piece(const Writer *base, const RowStore *input, Span rows, uint8_t *unused,
                           Error *error) {
    (void)unused;
    const JpegWriter *writer = (const JpegWriter *)base;
    JpegEncoder *encoder = allocate(1, sizeof *encoder, error);
    if (!encoder)
        return false;
    encoder->info = writer->whole.info;
    encoder->options = &writer->options;
    encoder->rows = rows;
    encoder->restart_rows = base->piece_rows;
    encoder->blob = &writer->pieces[rows.first / base->piece_rows];
    bool ok = jpeg_encode(encoder, input, rows, error);
    jpeg_encoder_free(encoder);
    free(encoder);
    return ok;
}

// The offset of the length field of the first segment whose marker is from `first` to `last`.
static size_t find_segment(const uint8_t *jpeg, int first, int last) {
    size_t at = JPEG_MARKER_BYTES;
    while (jpeg[at + 1] < first || jpeg[at + 1] > last)
        at += JPEG_MARKER_BYTES + load_be16(jpeg + at + JPEG_MARKER_BYTES);
    return at + JPEG_MARKER_BYTES;
}

// The first piece's header serves for all, and each one's end marker becomes a restart marker.
static bool write_pieces(Writer *base, const RowStore *input, Span pieces, Error *error) {
    (void)input;
    JpegWriter *writer = (JpegWriter *)base;
    for (int i = pieces.first; i < pieces.end; i++) {
        Blob *piece = &writer->pieces[i];
        size_t scan = find_segment(piece->data, JPEG_SOS, JPEG_SOS);
        size_t start = i == 0 ? 0 : scan + load_be16(piece->data + scan);
        uint16_t height = htobe16(writer->whole.info->height);
        memcpy(piece->data + find_segment(piece->data, JPEG_SOF0, JPEG_SOF_LAST) + 3, &height,
               sizeof height);
        if (i < writer->piece_count - 1)
            piece->data[piece->size - 1] = JPEG_RST0 + i % 8;
        if (!sink_write(writer->whole.sink, piece->data + start, piece->size - start, error))
            return false;
        blob_free(piece);
    }
    return true;
}

static void destroy(Writer *base) {
    JpegWriter *writer = (JpegWriter *)base;
    for (int i = 0; writer->pieces && i < writer->piece_count; i++)
        blob_free(&writer->pieces[i]);
    free(writer->pieces);
    jpeg_encoder_free(&writer->whole);
    free(writer);
}

Writer *jpeg_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                         Error *error) {
    if (options->lossless) {
        error_set(error, ERROR_USAGE, "JPEG cannot be --lossless; use png or webp");
        return NULL;
    }
    JpegWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    writer->base = (Writer){.write = write_rows, .destroy = destroy};
    if (jpeg_is_progressive(info, options))
        writer->base.held_bytes = image_bytes(info) * sizeof(JCOEF);
    writer->options = *options;
    writer->whole.info = info;
    writer->whole.options = &writer->options;
    writer->whole.rows = (Span){0, info->height};
    writer->whole.sink = sink;
    int rows = round_up(divide_up(PIECE_PIXELS, info->width), jpeg_block_rows(info, options));
    writer->piece_count = divide_up(info->height, rows);
    if (jpeg_is_progressive(info, options) || options->threads <= MOST_SERIAL_THREADS ||
        (int64_t)info->width * info->height <= LEAST_PIXELS)
        return &writer->base;
    writer->base = (Writer){compress_piece, rows, .piece_bytes = sizeof(void *),
                            .write = write_pieces, .destroy = destroy};
    writer->pieces = allocate(writer->piece_count, sizeof *writer->pieces, error);
    if (writer->pieces)
        return &writer->base;
    destroy(&writer->base);
    return NULL;
}
