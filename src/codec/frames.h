// How the frames of an animation lie on its canvas, in APNG and WebP alike.
#pragma once

#include "base/blob.h"
#include "image/rectangle.h"

// Nearly an hour at 30 a second. libwebp finds each frame by walking a list from the first.
enum { MAX_FRAMES = 100000 };

// What becomes of a frame's patch before the next is drawn. The values are APNG's.
typedef enum { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE } Disposal;

typedef struct {
    Rectangle patch;
    double delay; // in seconds, for which it is shown
    Disposal disposal;
    bool blends; // else it replaces what is under it, alpha too
} Frame;

bool frames_check_count(int64_t count, Error *error);

// Whether the transparent canvas ever shows, even though all of the `frames` are opaque.
bool frames_leave_gaps(const Blob *frames, int width, int height);
