// Goes through a frame of both images, strip by strip, on several threads.
#pragma once

#include "compare/mask.h"
#include "compare/picture_file.h"

typedef struct {
    Upright *images[SIDES]; // one and the same, if their files are equal
    const Rules *rules;
    const Mask *mask;
    int workers;
    PictureFile *picture; // or NULL; the images may differ in size only with one
} Scan;

// Reads the next frame of each. The result does not depend on the number of workers.
bool scan_frame(const Scan *scan, Tally *tally, Error *error);
