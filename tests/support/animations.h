// Whole animations in memory.
#pragma once

#include "support/files.h"

typedef struct {
    int count, plays;
    MemoryImage *frames;
    double *delays;
} Animation;

// Through our readers, which must take the whole file. Free the animation even after a failure.
bool decode_animation(const char *path, int strip_rows, Animation *animation, Error *error);
void animation_free(Animation *animation);
