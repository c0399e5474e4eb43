// The stages at the end of a pipeline. They compress pieces of the image in parallel, if the writer
// can do that, and write the image in order.
#pragma once

#include "codec/codec.h"
#include "pipeline/scheduler.h"

enum { MAX_OUTPUT_STAGES = 2 };

typedef struct {
    Writer *writer;
    const char *name;    // of the file, for messages
    const Stage *source; // the stage that makes the rows, in the writer's pixel format
} OutputStages;

// Fills in up to MAX_OUTPUT_STAGES of `stages`, and returns how many. `output` must outlive them.
int output_stages_make(OutputStages *output, Stage *stages);
