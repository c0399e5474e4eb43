// Takes an image from a reader, sets it upright, and passes it through a chain to a writer.
#pragma once

#include "base/budget.h"
#include "chain/chain.h"
#include "codec/codec.h"
#include "image/color/to_srgb.h"
#include "image/convert.h"
#include "image/whole_image.h"
#include "pipeline/pass_stage.h"
#include "pipeline/timings.h"

typedef struct {
    Reader *reader;
    const MemoryImage *pixels; // instead of a reader; they are not copied
    const char *input_name;    // for messages
    const ToSrgb *to_srgb;     // or NULL
    const Chain *chain;
    Engine *engine; // may be NULL if the chain draws nothing
    Writer *writer;
    const char *output_name;
    PixelFormat output_format; // what the writer was opened with
    Color background; // fills empty areas; over white, it is also what alpha is flattened onto
    const ColorSpace *color; // of the pixels that the chain gets; NULL for sRGB
    int canvas[2];           // if not 0, the result is centred on this width and height
    Sequence *sequence;      // NULL for a single image
    int workers;
    Budget *memory; // or NULL, if it runs alone
    Tuning tuning;
} ImagePipeline;

// Runs the pipeline. It may ask the reader to decode a JPEG at a reduced size, which changes the
// reader's info.
bool image_pipeline_run(const ImagePipeline *pipeline, Timings *timings, Error *error);
