// libpng knows no animation, so each frame is wrapped up as a PNG of its own, and decoded as one.
#include "codec/canvas.h"
#include "codec/png_chunk.h"
#include "codec/png_header.h"
#include "codec/png_read.h"

#include <stdlib.h>

// Where IHDR, and the size in it, lie in a file.
enum { IHDR_AT = 8, IHDR_BYTES = 13, WIDTH_AT = IHDR_AT + CHUNK_HEAD, HEIGHT_AT = WIDTH_AT + 4 };

typedef struct {
    Reader base;
    Source *source;
    uint8_t head[CHUNK_HEAD]; // of the chunk whose data the source stands at
    Blob chunk;
    uint32_t sequence; // the number that the next fcTL or fdAT must have
    size_t next_frame;
    int rows_left; // of the frame on the canvas
    Blob still;    // the signature, IHDR, PLTE and tRNS; then a frame's data
    size_t header_size;
    Blob decoded;
    Canvas canvas;
} ApngReader;

static bool next_head(ApngReader *reader, Error *error) {
    return source_read(reader->source, reader->head, CHUNK_HEAD, error);
}

// png_scan() has seen that the file is as long as its chunks claim.
static bool load_chunk(ApngReader *reader, Bytes *data, Error *error) {
    size_t size = load_be32(reader->head);
    reader->chunk.size = 0;
    uint8_t *chunk = blob_extend(&reader->chunk, CHUNK_HEAD + size + CHUNK_TAIL, error);
    if (!chunk || !source_read(reader->source, chunk + CHUNK_HEAD, size + CHUNK_TAIL, error))
        return false;
    memcpy(chunk, reader->head, CHUNK_HEAD);
    *data = (Bytes){chunk + CHUNK_HEAD, size};
    if (load_be32(chunk + CHUNK_HEAD + size) != chunk_crc(chunk, size))
        return PNG_DAMAGED(error, "%.4s: CRC error", (const char *)chunk + 4);
    if (!chunk_is_among(chunk, "fcTL fdAT"))
        return true;
    bool is_next = size >= SEQUENCE_BYTES && load_be32(data->data) == reader->sequence++;
    *data = bytes_after(*data, SEQUENCE_BYTES);
    return is_next || PNG_DAMAGED(error, "a chunk of its animation is missing or out of order");
}

// One that pixels depend on is still checked.
static bool skip_chunk(ApngReader *reader, Error *error) {
    if (isupper(reader->head[4]) || chunk_is_among(reader->head, "fcTL fdAT"))
        return load_chunk(reader, &(Bytes){0}, error);
    for (size_t left = (size_t)load_be32(reader->head) + CHUNK_TAIL; left > 0;) {
        size_t size = source_peek(reader->source, 1).size;
        if (size == 0)
            return source_fail(reader->source, error);
        source_skip(reader->source, MIN(size, left));
        left -= MIN(size, left);
    }
    return true;
}

static bool skip_until(ApngReader *reader, const char *types, Error *error) {
    while (!chunk_is_among(reader->head, types))
        if (!skip_chunk(reader, error) || !next_head(reader, error))
            return false;
    return true;
}

static bool skip_rest(Reader *base, Error *error) {
    ApngReader *reader = (ApngReader *)base;
    return skip_until(reader, "IEND", error) && skip_chunk(reader, error);
}

// libpng judges these chunks, and the critical ones that it does not know.
static bool gather_header(ApngReader *reader, Error *error) {
    uint8_t *signature = blob_extend(&reader->still, PNG_SIGNATURE.size, error);
    if (!signature || !source_read(reader->source, signature, PNG_SIGNATURE.size, error))
        return false;
    while (next_head(reader, error)) {
        if (chunk_is_among(reader->head, "IDAT fdAT IEND")) {
            reader->header_size = reader->still.size;
            return chunk_is(reader->head, "IDAT") || PNG_DAMAGED(error, "IDAT is missing");
        }
        bool is_kept = isupper(reader->head[4]) || chunk_is(reader->head, "tRNS");
        if (!(is_kept ? load_chunk(reader, &(Bytes){0}, error) &&
                            blob_append(&reader->still, blob_bytes(&reader->chunk), error)
                      : skip_chunk(reader, error)))
            return false;
    }
    return false;
}

// Joins the chunks of `type` from here to the next frame into one IDAT.
static bool gather_data(ApngReader *reader, const char *type, Error *error) {
    Blob *still = &reader->still;
    still->size = reader->header_size;
    if (!blob_extend(still, CHUNK_HEAD, error))
        return false;
    while (!chunk_is_among(reader->head, "fcTL IEND")) {
        Bytes data;
        if (!(chunk_is(reader->head, type)
                  ? load_chunk(reader, &data, error) && blob_append(still, data, error)
                  : skip_chunk(reader, error)) ||
            !next_head(reader, error))
            return false;
    }
    size_t size = still->size - reader->header_size - CHUNK_HEAD;
    if (size > INT_MAX)
        return FAIL(error, ERROR_IMAGE, "a frame may have at most 2 GiB of compressed data");
    return blob_extend(still, CHUNK_TAIL, error) &&
           chunk_frame(still->data + reader->header_size, "IDAT", size) &&
           png_append_chunk(still, "IEND", (Bytes){0}, error);
}

static bool gather_frame(ApngReader *reader, Rectangle patch, Error *error) {
    store_be32(reader->still.data + WIDTH_AT, rectangle_width(patch));
    store_be32(reader->still.data + HEIGHT_AT, rectangle_height(patch));
    chunk_frame(reader->still.data + IHDR_AT, "IHDR", IHDR_BYTES);
    // Without an fcTL before it, IDAT is only a picture for viewers that cannot animate.
    if (reader->next_frame == 0 && reader->sequence > 0)
        return gather_data(reader, "IDAT", error);
    return skip_until(reader, "fcTL", error) && skip_chunk(reader, error) &&
           next_head(reader, error) && gather_data(reader, "fdAT", error);
}

static bool draw_frame(ApngReader *reader, const Frame *frame, Reader *still, Error *error) {
    const ImageInfo *info = &still->info;
    Canvas *canvas = &reader->canvas;
    if (!canvas_begin_frame(canvas, frame, error))
        return false;
    if (info->width == canvas->info->width && formats_equal(info->format, canvas->info->format) &&
        !(frame->blends && info->format.alpha))
        return still->read(still, canvas_at(canvas, 0, frame->patch.top), info->height, error);
    reader->decoded.size = 0;
    uint8_t *pixels = blob_extend(&reader->decoded, image_bytes(info), error);
    if (!pixels || !still->read(still, pixels, info->height, error))
        return false;
    canvas_draw(canvas, pixels, info->format);
    return true;
}

static bool next_frame(ApngReader *reader, Error *error) {
    const Blob *frames = &reader->base.frames;
    const Frame *frame = &BLOB_ITEMS(frames, Frame)[reader->next_frame];
    Reader *still = gather_frame(reader, frame->patch, error)
                        ? png_reader_of_frame(blob_bytes(&reader->still), error)
                        : NULL;
    bool ok = still && draw_frame(reader, frame, still, error);
    reader_close(still);
    reader->rows_left = reader->base.info.height;
    return ok &&
           (++reader->next_frame < BLOB_COUNT(frames, Frame) || skip_rest(&reader->base, error));
}

static bool read_rows(Reader *base, uint8_t *rows, int count, Error *error) {
    ApngReader *reader = (ApngReader *)base;
    const ImageInfo *info = &base->info;
    if (reader->rows_left == 0 && !next_frame(reader, error))
        return false;
    memcpy(rows, canvas_at(&reader->canvas, 0, info->height - reader->rows_left),
           row_bytes(info->format, info->width) * count);
    reader->rows_left -= count;
    return true;
}

static bool read_header(ApngReader *reader, Error *error) {
    ImageInfo *info = &reader->base.info;
    Reader *still =
        gather_header(reader, error) && png_append_chunk(&reader->still, "IDAT", (Bytes){0}, error)
            ? png_reader_of_frame(blob_bytes(&reader->still), error)
            : NULL;
    if (!still)
        return false;
    info->format = still->info.format;
    info->format.alpha |= frames_leave_gaps(&reader->base.frames, info->width, info->height);
    // The canvas, what a frame covers, and the frame compressed, filtered and decoded.
    reader->base.held_bytes = 5 * image_bytes(info);
    reader_close(still);
    return true;
}

static void destroy(Reader *base) {
    ApngReader *reader = (ApngReader *)base;
    blob_free(&reader->chunk);
    blob_free(&reader->still);
    blob_free(&reader->decoded);
    canvas_free(&reader->canvas);
    free(reader);
}

Reader *apng_reader_open(Source *source, Reader *scanned, Error *error) {
    ApngReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    reader->base = (Reader){.info = scanned->info,
                            .frames = scanned->frames,
                            .read = read_rows,
                            .skip_rest = scanned->info.frames > 1 ? skip_rest : NULL,
                            .destroy = destroy};
    scanned->info = (ImageInfo){0};
    scanned->frames = (Blob){0};
    reader->source = source;
    reader->canvas.info = &reader->base.info;
    if (read_header(reader, error))
        return &reader->base;
    reader_close(&reader->base);
    return NULL;
}
