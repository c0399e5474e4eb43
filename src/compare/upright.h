// Reads an image as it is seen, turned as its EXIF says, frame after frame. Failures name it.
#pragma once

#include "codec/codec.h"
#include "image/color/to_srgb.h"

typedef struct {
    const char *name;
    Source *source;
    Reader *reader;
    int width, height, frames;
    PixelFormat format; // of the rows that it gives
    int next_row;       // of the frame
    uint8_t *frame;     // a whole one, if it must be turned
    RowStore stored;    // its rows
    ToSrgb *to_rgb;
    uint8_t *inks; // a row for `to_rgb`
} Upright;

// `name` and `source` must outlive it. Close it even after a failure.
bool upright_open(Upright *image, Source *source, const char *name, int64_t max_pixels,
                  Error *error);
void upright_close(Upright *image);

// Before the first read: makes it convert CMYK, if it is that.
bool upright_avoid_cmyk(Upright *image, Error *error);

// About what it allocates for holding whole frames.
size_t upright_held_bytes(const Upright *image);

// At most the rest of the frame. `rows` is followed by STRIP_SLACK bytes that may be overwritten.
bool upright_read(Upright *image, uint8_t *rows, int count, Error *error);
bool upright_skip_frames(Upright *image, int count, Error *error);

// After the last frame: refuses a file whose reader warns of damage, or in which further images
// follow, as they would go unseen.
bool upright_check_end(Upright *image, Error *error);
