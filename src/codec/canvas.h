// The picture that an animation's frames are drawn on, one over the other.
#pragma once

#include "codec/frames.h"
#include "image/info.h"

// Set `info`, and start with the rest zero.
typedef struct {
    const ImageInfo *info;
    uint8_t *pixels;
    Frame last;
    Blob covered; // what lay under the last frame, if that is to be restored
} Canvas;

static inline uint8_t *canvas_at(const Canvas *canvas, int x, int y) {
    const ImageInfo *info = canvas->info;
    return canvas->pixels + row_bytes(info->format, info->width) * y + row_bytes(info->format, x);
}

// Disposes of the previous frame, and prepares the canvas for `frame`.
bool canvas_begin_frame(Canvas *canvas, const Frame *frame, Error *error);

// Draws the frame that was begun. Its `format` may lack the canvas's alpha.
void canvas_draw(Canvas *canvas, const uint8_t *pixels, PixelFormat format);

// Replaces `copy` with the patch's rows.
bool canvas_copy(const Canvas *canvas, Rectangle patch, Blob *copy, Error *error);

void canvas_free(Canvas *canvas);
