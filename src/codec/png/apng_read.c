// libpng knows no animation, so each frame is wrapped up as a PNG of its own, and decoded as one.
#include "codec/canvas.h"
#include "codec/png/png_chunk_reader.h"
#include "codec/png/png_copy.h"
#include "codec/png/png_read.h"

#include <stdlib.h>

// The offset of the width and height in a PNG file.
enum { WIDTH_AT = 8 + CHUNK_HEAD, HEIGHT_AT = WIDTH_AT + 4 };

typedef struct {
    Reader base;
    ChunkReader chunks;
    uint32_t sequence; // the number that the next fcTL or fdAT must have
    size_t next_frame;
    int rows_left; // of the frame on the canvas
    Blob header;   // as chunk_reader_start() gives it
    Blob data;     // of a frame, compressed
    Blob decoded;
    Canvas canvas;
    bool starts_at_idat;
    bool has_lost_rest; // to damage that was forgiven
} ApngReader;

// Appends the chunk's data to the frame's, without the number that an fcTL or an fdAT starts with.
static bool load_chunk(ApngReader *reader, Error *error) {
    Blob *data = &reader->data;
    size_t start = data->size;
    bool ok =
        chunk_reader_load(&reader->chunks, data, error) && chunk_reader_end(&reader->chunks, error);
    if (chunk_is(reader->chunks.head, "IDAT"))
        return ok;
    size_t size = data->size - start;
    bool is_next = size >= SEQUENCE_BYTES && load_be32(data->data + start) == reader->sequence++;
    data->size -= MIN(size, SEQUENCE_BYTES);
    if (size > SEQUENCE_BYTES)
        memmove(data->data + start, data->data + start + SEQUENCE_BYTES, size - SEQUENCE_BYTES);
    return ok &&
           (is_next || PNG_DAMAGED(error, "a chunk of its animation is missing or out of order") ||
            png_salvage(reader->chunks.warning, error));
}

static bool skip_rest(Reader *base, Error *error) {
    ApngReader *reader = (ApngReader *)base;
    return chunk_reader_finish(&reader->chunks, error) ||
           png_salvage(reader->chunks.warning, error);
}

// Joins the chunks of `type` from here to the next frame.
static bool gather_data(ApngReader *reader, const char *type, Error *error) {
    ChunkReader *chunks = &reader->chunks;
    bool is_last = reader->next_frame + 1 == BLOB_COUNT(&reader->base.frames, Frame);
    while (!chunk_is_among(chunks->head, "fcTL IEND")) {
        if (chunk_is(chunks->head, type) && !load_chunk(reader, error))
            return false;
        // The last frame may be whole without an IEND after it, which its decoding will show.
        if (!chunk_reader_next(chunks, error))
            return is_last && !source_has_failed(chunks->source);
    }
    return true;
}

static bool gather_frame(ApngReader *reader, Error *error) {
    reader->data.size = 0;
    if (reader->next_frame == 0 && reader->starts_at_idat)
        return gather_data(reader, "IDAT", error);
    while (!chunk_is(reader->chunks.head, "fcTL"))
        if (!chunk_reader_next(&reader->chunks, error))
            return false;
    bool ok = load_chunk(reader, error) && chunk_reader_next(&reader->chunks, error);
    reader->data.size = 0;
    return ok && gather_data(reader, "fdAT", error);
}

static Reader *open_frame(ApngReader *reader, Rectangle patch, Error *error) {
    if (!reader->has_lost_rest && !gather_frame(reader, error)) {
        if (!png_salvage(reader->chunks.warning, error))
            return NULL;
        reader->has_lost_rest = true;
    }
    if (reader->data.size > INT_MAX) {
        error_set(error, ERROR_IMAGE, "a frame may have at most 2 GiB of compressed data");
        return NULL;
    }
    store_be32(reader->header.data + WIDTH_AT, rectangle_width(patch));
    store_be32(reader->header.data + HEIGHT_AT, rectangle_height(patch));
    return png_reader_of_frame(blob_bytes(&reader->header), blob_bytes(&reader->data),
                               reader->chunks.warning, error);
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
    Reader *still = open_frame(reader, frame->patch, error);
    bool ok = still && draw_frame(reader, frame, still, error);
    reader_close(still);
    reader->data.size = 0;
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
    Reader *still = chunk_reader_start(&reader->chunks, &reader->header, error)
                        ? png_reader_of_frame(blob_bytes(&reader->header), (Bytes){0}, NULL, error)
                        : NULL;
    if (!still)
        return false;
    // png_scan() has fitted the frames to the size that it saw, and libpng's is what gets decoded.
    bool fits = still->info.width == info->width && still->info.height == info->height;
    info->format = still->info.format;
    info->format.alpha |= frames_leave_gaps(&reader->base.frames, info->width, info->height);
    // The canvas, what a frame covers, and the frame compressed, filtered and decoded.
    reader->base.held_bytes = 5 * image_bytes(info);
    reader_close(still);
    return fits || PNG_DAMAGED(error, "a frame does not fit the canvas");
}

static void destroy(Reader *base) {
    ApngReader *reader = (ApngReader *)base;
    blob_free(&reader->header);
    blob_free(&reader->data);
    blob_free(&reader->decoded);
    canvas_free(&reader->canvas);
    free(reader);
}

Reader *apng_reader_open(Source *source, Reader *scanned, PngAnimation animation, bool salvages,
                         Error *error) {
    ApngReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    reader->base = (Reader){.info = scanned->info,
                            .frames = scanned->frames,
                            .extras = scanned->extras,
                            .warning = scanned->warning,
                            .read = read_rows,
                            .skip_rest = scanned->info.frames > 1 ? skip_rest : NULL,
                            .can_copy = png_can_copy,
                            .copy = png_copy,
                            .destroy = destroy};
    scanned->info = (ImageInfo){0};
    scanned->frames = (Blob){0};
    scanned->extras = (Extras){0};
    reader->chunks =
        (ChunkReader){.source = source, .warning = salvages ? &reader->base.warning : NULL};
    reader->starts_at_idat = animation == ANIMATION_FROM_IDAT;
    reader->sequence = reader->starts_at_idat;
    reader->canvas.info = &reader->base.info;
    if (read_header(reader, error))
        return &reader->base;
    reader_close(&reader->base);
    return NULL;
}
