// An image that a comparison reads, frame after frame. Every failure names the image.
#pragma once

#include "pipeline/input_stages.h"

typedef struct {
    const char *name;
    Source *source;
    Reader *reader;
    int width, height; // once it is turned upright
    int frames;
    PixelFormat format; // of the rows that its stages make
    ToSrgb *to_rgb;     // converts CMYK; or NULL
    InputStages stages;
} InputImage;

// `name` and `source` must outlive the image. Close it even after a failure.
bool input_image_open(InputImage *image, Source *source, const char *name, int64_t max_pixels,
                      Error *error);
void input_image_close(InputImage *image);

// Has a CMYK image converted to RGB as it is read. Call this before the first frame is read.
bool input_image_avoid_cmyk(InputImage *image, Error *error);

// About how many bytes of whole frames are held in memory while the image is read.
size_t input_image_held_bytes(const InputImage *image);

// How many rows of `shape` make a strip that fits the cache, rounded up to `multiple`.
// A `multiple` of 0 stands for the number of rows that suits the decoders.
int input_image_strip_rows(Shape shape, int multiple);

// Fills in up to MAX_INPUT_STAGES of `stages`, which read the next frame on a scheduler with
// `workers` threads. Returns how many; the last of them makes the upright rows.
int input_image_make_stages(InputImage *image, int workers, Stage *stages);

// Decodes the next `count` frames and discards them.
bool input_image_skip_frames(InputImage *image, int count, Error *error);

// Call this after the last frame. It refuses a file whose reader warns of damage, or in which
// further images follow, as those would not be compared.
bool input_image_check_end(InputImage *image, Error *error);
