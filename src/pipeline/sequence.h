// The state that lasts from one frame of an animation or a stream to the next. A single image is a
// sequence of one frame, and so is each still of a batch.
#pragma once

#include "base/blob.h"

// Set the first four members before each frame, and start with the rest zero.
typedef struct {
    long frame;      // from 0
    double seconds;  // the clock of users' shaders
    double interval; // from one frame to the next
    bool is_still;   // every frame starts from the same pixels

    struct StreamAnimation *animation; // if all images of a stream go into one; else NULL
    Blob kept;
} Sequence;

// Returns the `size` bytes of state, zeroed at first, that pass number `pass` keeps between frames.
// When the sequence ends, `release` is called to free what they point to. Call this before the
// frame's threads start.
void *sequence_keep(Sequence *sequence, int pass, size_t size, void (*release)(void *kept),
                    Error *error);

void sequence_free(Sequence *sequence);
