#include "codec/canvas.h"

#include "base/memory.h"
#include "image/convert.h"

#include <stdlib.h>

enum { ONE = 65535 };

bool canvas_copy(const Canvas *canvas, Rectangle patch, Blob *copy, Error *error) {
    size_t size = row_bytes(canvas->info->format, rectangle_width(patch));
    copy->size = 0;
    uint8_t *rows = blob_extend(copy, size * rectangle_height(patch), error);
    for (int y = 0; rows && y < rectangle_height(patch); y++)
        memcpy(rows + y * size, canvas_at(canvas, patch.left, patch.top + y), size);
    return rows != NULL;
}

static void dispose_of_last(Canvas *canvas) {
    Rectangle patch = canvas->last.patch;
    size_t size = row_bytes(canvas->info->format, rectangle_width(patch));
    for (int y = 0; y < rectangle_height(patch); y++) {
        uint8_t *row = canvas_at(canvas, patch.left, patch.top + y);
        if (canvas->last.disposal == DISPOSE_CLEAR)
            memset(row, 0, size);
        else if (canvas->last.disposal == DISPOSE_RESTORE)
            memcpy(row, canvas->covered.data + y * size, size);
    }
}

bool canvas_begin_frame(Canvas *canvas, const Frame *frame, Error *error) {
    if (!canvas->pixels)
        canvas->pixels = allocate(1, image_bytes(canvas->info), error);
    if (!canvas->pixels)
        return false;
    dispose_of_last(canvas);
    canvas->last = *frame;
    return frame->disposal != DISPOSE_RESTORE ||
           canvas_copy(canvas, frame->patch, &canvas->covered, error);
}

// Porter and Duff's "over", for straight alpha, rounded once.
static void blend_pixel(const uint8_t *above, uint8_t *below, PixelFormat format) {
    int depth = format.depth;
    uint64_t alpha = sample_load(above, depth, format.colors);
    uint64_t front = alpha * ONE;
    uint64_t back = (ONE - alpha) * sample_load(below, depth, format.colors);
    uint64_t total = front + back;
    for (int c = 0; c < format.colors; c++) {
        uint64_t sum = sample_load(above, depth, c) * front + sample_load(below, depth, c) * back;
        sample_store(below, depth, c, (uint32_t)((sum + total / 2) / total));
    }
    sample_store(below, depth, format.colors, (uint32_t)((total + ONE / 2) / ONE));
}

static void blend_row(const uint8_t *above, uint8_t *below, PixelFormat format, int width) {
    int size = pixel_bytes(format);
    for (int x = 0; x < width; x++, above += size, below += size) {
        uint32_t alpha = sample_load(above, format.depth, format.colors);
        if (alpha == ONE)
            memcpy(below, above, size);
        else if (alpha > 0)
            blend_pixel(above, below, format);
    }
}

void canvas_draw(Canvas *canvas, const uint8_t *pixels, PixelFormat format) {
    Rectangle patch = canvas->last.patch;
    for (int y = 0; y < rectangle_height(patch);
         y++, pixels += row_bytes(format, rectangle_width(patch))) {
        uint8_t *row = canvas_at(canvas, patch.left, patch.top + y);
        if (canvas->last.blends && format.alpha)
            blend_row(pixels, row, format, rectangle_width(patch));
        else
            convert_row(pixels, format, row, canvas->info->format, rectangle_width(patch),
                        (Color){0});
    }
}

void canvas_free(Canvas *canvas) {
    free(canvas->pixels);
    blob_free(&canvas->covered);
}
