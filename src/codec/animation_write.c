// Each frame stores only the rectangle that differs from the frame before. None depends on how
// another was encoded, so frames wait until there is one for each worker.
#include "codec/animation_write.h"

#include "base/workers.h"
#include "codec/canvas.h"
#include "image/convert.h"

#include <stdatomic.h>
#include <stdlib.h>

// The limit for frames that wait to be encoded, which is about twenty of 1080p.
#define MAX_WAITING_BYTES (128 * MIB)

typedef struct {
    Frame frame;
    Blob pixels, encoded;
    bool ok;
    Error error;
} PendingFrame;

typedef struct {
    Writer base;
    const AnimationEncoder *encoder;
    EncodeOptions options;
    AnimationFile file;
    Canvas canvas;
    Rectangle changed;
    PixelFormat input_format;
    Blob converted; // a row, if the input's format is not the file's
    double owed;    // what rounding has taken from the delays so far; the next one makes up for it
    PendingFrame *pending_frames;
    int slot_count, waiting;
    atomic_int next_slot;
} AnimationWriter;

static void *encode_slots(void *shared) {
    AnimationWriter *writer = shared;
    for (int i = 0; (i = writer->next_slot++) < writer->waiting;) {
        PendingFrame *pending = &writer->pending_frames[i];
        ImageInfo info = *writer->file.info;
        info.width = rectangle_width(pending->frame.patch);
        info.height = rectangle_height(pending->frame.patch);
        pending->encoded.size = 0;
        pending->ok = writer->encoder->encode(&info, &writer->options, pending->pixels.data,
                                              &pending->encoded, &pending->error);
    }
    return NULL;
}

static bool append_slot(AnimationWriter *writer, PendingFrame *pending, Error *error) {
    double longest = writer->encoder->max_delay;
    if (!pending->ok) {
        *error = pending->error;
        return false;
    }
    if (pending->frame.delay > longest)
        return FAIL(error, ERROR_IMAGE, "a frame of %g seconds is too long for it; give --fps",
                    pending->frame.delay);
    double due = pending->frame.delay + writer->owed;
    // No delay means "at once", which must not turn into a short one.
    pending->frame.delay = pending->frame.delay == 0 ? 0 : CLAMP(due, 0, longest);
    if (!writer->encoder->append(&writer->file, &pending->frame, blob_bytes(&pending->encoded),
                                 error))
        return false;
    writer->owed = due - pending->frame.delay;
    writer->file.frames_done++;
    return true;
}

static bool write_slots(AnimationWriter *writer, Error *error) {
    writer->next_slot = 0;
    workers_run(writer->waiting, encode_slots, writer);
    for (int i = 0; i < writer->waiting; i++)
        if (!append_slot(writer, &writer->pending_frames[i], error))
            return false;
    writer->waiting = 0;
    return true;
}

bool animation_writer_finish(Writer *base, Error *error) {
    AnimationWriter *writer = (AnimationWriter *)base;
    return (writer->waiting == 0 || write_slots(writer, error)) &&
           writer->encoder->finish(&writer->file, error);
}

static bool end_frame(AnimationWriter *writer, Error *error) {
    // A frame that equals the previous one must still be stored, and its patch cannot be empty.
    Rectangle patch =
        rectangle_is_empty(writer->changed) ? (Rectangle){0, 0, 1, 1} : writer->changed;
    patch.left -= patch.left % writer->encoder->grid;
    patch.top -= patch.top % writer->encoder->grid;
    writer->changed = (Rectangle){0};
    PendingFrame *pending = &writer->pending_frames[writer->waiting++];
    pending->frame = (Frame){.patch = patch, .delay = writer->base.delay};
    bool is_last = writer->file.frames_done + writer->waiting == writer->file.info->frames;
    if (!canvas_copy(&writer->canvas, patch, &pending->pixels, error))
        return false;
    if (is_last)
        return animation_writer_finish(&writer->base, error);
    return writer->waiting < writer->slot_count || write_slots(writer, error);
}

// Only the columns outside what has changed already are searched pixel by pixel.
static void take_row(AnimationWriter *writer, const uint8_t *row, int y) {
    const ImageInfo *info = writer->file.info;
    uint8_t *old = canvas_at(&writer->canvas, 0, y);
    size_t size = row_bytes(info->format, info->width);
    size_t pixel = pixel_bytes(info->format);
    if (memcmp(old, row, size) == 0)
        return;
    Rectangle known =
        rectangle_is_empty(writer->changed) ? (Rectangle){info->width, 0, 0, 0} : writer->changed;
    size_t first = 0, end = size;
    while (first < known.left * pixel && old[first] == row[first])
        first++;
    while (end > known.right * pixel && old[end - 1] == row[end - 1])
        end--;
    Rectangle part = {first / pixel, y, (end + pixel - 1) / pixel, y + 1};
    writer->changed = rectangle_union(writer->changed, part);
    memcpy(old, row, size);
}

bool animation_writer_expect(Writer *base, PixelFormat format, Error *error) {
    AnimationWriter *writer = (AnimationWriter *)base;
    const ImageInfo *info = writer->file.info;
    writer->input_format = format;
    writer->converted.size = 0;
    return blob_extend(&writer->converted, row_bytes(info->format, info->width), error) != NULL;
}

static const uint8_t *in_file_format(const AnimationWriter *writer, const uint8_t *row) {
    const ImageInfo *info = writer->file.info;
    if (formats_equal(writer->input_format, info->format))
        return row;
    convert_row(row, writer->input_format, writer->converted.data, info->format, info->width,
                (Color){0});
    return writer->converted.data;
}

static bool write_rows(Writer *base, const RowStore *input, Span rows, Error *error) {
    AnimationWriter *writer = (AnimationWriter *)base;
    if (!canvas_begin_frame(&writer->canvas, &(Frame){0}, error))
        return false;
    for (int y = rows.first; y < rows.end; y++)
        take_row(writer, in_file_format(writer, row_at(input, y)), y);
    return rows.end < writer->file.info->height || end_frame(writer, error);
}

static void destroy(Writer *base) {
    AnimationWriter *writer = (AnimationWriter *)base;
    for (int i = 0; i < writer->slot_count; i++) {
        blob_free(&writer->pending_frames[i].pixels);
        blob_free(&writer->pending_frames[i].encoded);
    }
    free(writer->pending_frames);
    blob_free(&writer->converted);
    blob_free(&writer->file.held);
    canvas_free(&writer->canvas);
    free(writer);
}

Writer *animation_writer_create(const AnimationEncoder *encoder, Sink *sink, const ImageInfo *info,
                                const EncodeOptions *options, int workers, Error *error) {
    int count = (int)CLAMP(MAX_WAITING_BYTES / image_bytes(info), 1, (size_t)workers);
    PendingFrame *pending_frames = allocate(count, sizeof *pending_frames, error);
    AnimationWriter *writer = pending_frames ? allocate(1, sizeof *writer, error) : NULL;
    if (!writer) {
        free(pending_frames);
        return NULL;
    }
    *writer = (AnimationWriter){
        .base = {.held_bytes = image_bytes(info) * (1 + count * (1 + encoder->copies)),
                 .write = write_rows,
                 .destroy = destroy},
        .encoder = encoder,
        .options = *options,
        .file = {.sink = sink, .info = info},
        .canvas.info = info,
        .changed = {0, 0, info->width, info->height},
        .input_format = info->format,
        .pending_frames = pending_frames,
        .slot_count = count,
    };
    return &writer->base;
}
