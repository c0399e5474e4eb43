// Writes an animation. The code that all formats share calls each format's AnimationEncoder.
#pragma once

#include "codec/format.h"

// A frame count that means "until animation_writer_finish()". The sink must then be a file.
enum { FRAMES_UNKNOWN = 0 };

typedef struct {
    Sink *sink;
    const ImageInfo *info;
    int frames_done;
    size_t control_at; // APNG: where in the file acTL lies
    uint32_t sequence; // APNG: the number of its next chunk
    Blob held;         // WebP: the frames so far, as the file starts with its length
    bool has_alpha;    // WebP: whether any of them has
} AnimationFile;

struct AnimationEncoder {
    int grid;                // a patch's corner must lie on a multiple of it
    int copies;              // of a frame, that encoding it may take in memory
    double max_delay;        // in seconds
    bool drops_opaque_alpha; // so an alpha channel that no frame uses costs nothing

    // Compresses one frame's patch, whose size `info` has. It may be called on any thread.
    bool (*encode)(const ImageInfo *info, const EncodeOptions *options, const uint8_t *pixels,
                   Blob *encoded, Error *error);

    // Writes a compressed frame, after the file's header if it is the first. Calls come in order.
    // The patch replaces what is under it, and is not disposed of. frame->delay is rounded to the
    // value that was stored.
    bool (*append)(AnimationFile *file, Frame *frame, Bytes encoded, Error *error);

    // Ends the file, after the last frame.
    bool (*finish)(AnimationFile *file, Error *error);
};

extern const AnimationEncoder apng_encoder;
extern const AnimationEncoder webp_animation_encoder;

Writer *animation_writer_create(const AnimationEncoder *encoder, Sink *sink, const ImageInfo *info,
                                const EncodeOptions *options, int workers, Error *error);

// Declares that the next frames come in `format`, which must have no channel or depth that the
// animation lacks.
bool animation_writer_expect(Writer *base, PixelFormat format, Error *error);

// Ends an animation of FRAMES_UNKNOWN, after at least one frame. Any other ends by itself.
bool animation_writer_finish(Writer *base, Error *error);
