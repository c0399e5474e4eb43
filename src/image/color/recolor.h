// Converts an image in memory to other colour spaces. A batch or an animation asks for the same
// spaces again and again, so the first few results are cached.
#pragma once

#include "image/whole_image.h"

#include <pthread.h>

enum { KEPT_RECOLORINGS = 4 };

// Starts zeroed. Thread-safe.
typedef struct {
    pthread_mutex_t lock;
    int count;
    struct {
        uint64_t space;  // its checksum
        uint8_t *pixels; // NULL if the image's own will do
    } kept[KEPT_RECOLORINGS];
} Recolorings;

typedef struct {
    Shape shape;
    const uint8_t *pixels;
    void *owned; // if they are not kept; release with free()
} Recolored;

// Gives the image's pixels converted to `space`. The image must be RGB, or gray in sRGB.
bool recolor(const MemoryImage *image, const ColorSpace *space, Recolorings *recolorings,
             Recolored *result, Error *error);

void recolorings_free(Recolorings *recolorings);
