// Takes an image from a reader, sets it upright, and passes it through a chain to a writer.
#pragma once

#include "codec/codec.h"
#include "image/convert.h"
#include "run/draw.h"

enum { MAX_TIMINGS = 8 };

// How long each kind of stage worked, on all threads together.
typedef struct {
    struct {
        const char *name;
        double seconds;
    } stages[MAX_TIMINGS];
    int count;
} Timings;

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
    Tuning tuning;
} Transfer;

bool transfer_run(const Transfer *transfer, Timings *timings, Error *error);
