// The one animation that all images of a stream go into. Its first image settles its size, colour
// space and metadata, as the file is written before the later ones have come.
#pragma once

#include "codec/codec.h"

// Starts zeroed.
typedef struct StreamAnimation {
    ImageInfo info;
    Writer *writer;
    long frames;
} StreamAnimation;

// Opens the writer for the first image, whose metadata it takes.
bool stream_animation_open(StreamAnimation *animation, const Format *format, Sink *sink,
                           ImageInfo *first, const EncodeOptions *options, int workers,
                           Error *error);

// Makes the writer ready for a frame, or says why the animation cannot hold it.
bool stream_animation_add_frame(StreamAnimation *animation, const ImageInfo *frame, Error *error);

void stream_animation_free(StreamAnimation *animation);
