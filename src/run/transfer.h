// Takes an image from a reader, sets it upright, and passes it through a chain to a writer.
#pragma once

#include "base/budget.h"
#include "codec/codec.h"
#include "image/convert.h"
#include "run/draw.h"
#include "run/timings.h"

typedef struct {
    Reader *reader;
    const char *input_name; // for messages
    const ToSrgb *to_srgb;  // or NULL
    const Chain *chain;
    Engine *engine; // may be NULL if the chain is empty
    Writer *writer;
    const char *output_name;
    PixelFormat output_format; // what the writer was opened with
    Color background;
    int workers;
    Budget *memory; // or NULL, if it runs alone
    int rivals;     // jobs that run at once, this one included
    size_t images;  // that will be drawn alike
    Tuning tuning;
} Transfer;

bool transfer_run(const Transfer *transfer, Timings *timings, Error *error);
