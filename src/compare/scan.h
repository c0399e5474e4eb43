// Compares one frame of two images, as stages of the pipeline's scheduler.
#pragma once

#include "compare/mask.h"

// Where the picture of the differences is written, as a PNG.
typedef struct {
    Sink *sink;
    const char *name; // for messages
} DiffOutput;

typedef struct {
    InputImage *images[SIDES]; // both point to one image if the files are equal
    const Rules *rules;
    const Mask *mask;
    int workers;
    DiffOutput *picture; // or NULL; without a picture, the images must have the same size
} FrameScan;

// Reads the next frame of each image. The result does not depend on the number of workers.
bool scan_frame(const FrameScan *scan, Tally *tally, Error *error);
