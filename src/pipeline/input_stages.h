// The stages at the start of a pipeline. They decode one frame, turn it upright as its EXIF
// orientation says, and convert it to sRGB.
#pragma once

#include "codec/codec.h"
#include "image/color/to_srgb.h"
#include "pipeline/scheduler.h"

enum { MAX_INPUT_STAGES = 3 };

typedef struct {
    const ImageInfo *info;
    Reader *reader;
    uint8_t *pixels;       // the decoded frame, in the place of a reader; or NULL
    const char *name;      // of the file, for messages
    const ToSrgb *to_srgb; // NULL to leave the colours as they are
} InputStages;

// The shape of the image that the last of the stages makes.
Shape input_stages_shape(const InputStages *input);

// Fills in up to MAX_INPUT_STAGES of `stages`, and returns how many. The first of them decodes.
// `strip_rows` is called with `context` to choose the height of each stage's strips. `input` must
// outlive the stages.
int input_stages_make(InputStages *input, int (*strip_rows)(const void *context, Shape shape),
                      const void *context, Stage *stages);
