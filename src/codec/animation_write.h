// Writing an animation: what the formats share, and what each must give.
#pragma once

#include "codec/codec.h"

typedef struct {
    Sink *sink;
    const ImageInfo *info;
    int frames_done;
    uint32_t sequence; // APNG: the number of its next chunk
    Blob held;         // WebP: the frames so far, as the file starts with its length
    bool has_alpha;    // WebP: whether any of them has
} AnimationFile;

struct AnimationEncoder {
    int grid;         // a patch's corner must lie on a multiple of it
    int copies;       // of a frame, that encoding it may take in memory
    double max_delay; // in seconds

    // On any thread. `info` has the patch's size.
    bool (*encode)(const ImageInfo *info, const EncodeOptions *options, const uint8_t *pixels,
                   Blob *encoded, Error *error);

    // In order; it starts and ends the file too. The patch replaces what is under it, and stays.
    // It rounds frame->delay to what it has stored.
    bool (*append)(AnimationFile *file, Frame *frame, Bytes encoded, Error *error);
};

extern const AnimationEncoder apng_encoder;
extern const AnimationEncoder webp_animation_encoder;

Writer *animation_writer_create(const AnimationEncoder *encoder, Sink *sink, const ImageInfo *info,
                                const EncodeOptions *options, int workers, Error *error);
