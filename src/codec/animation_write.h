// Writing an animation: what the formats share, and what each must give.
#pragma once

#include "codec/format.h"

// As the number of an animation's frames: it goes on until animation_writer_finish(), and its sink
// must be a file.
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

    // On any thread. `info` has the patch's size.
    bool (*encode)(const ImageInfo *info, const EncodeOptions *options, const uint8_t *pixels,
                   Blob *encoded, Error *error);

    // In order; it starts the file too. The patch replaces what is under it, and stays.
    // It rounds frame->delay to what it has stored.
    bool (*append)(AnimationFile *file, Frame *frame, Bytes encoded, Error *error);

    // Ends the file, after the last frame.
    bool (*finish)(AnimationFile *file, Error *error);
};

extern const AnimationEncoder apng_encoder;
extern const AnimationEncoder webp_animation_encoder;

Writer *animation_writer_create(const AnimationEncoder *encoder, Sink *sink, const ImageInfo *info,
                                const EncodeOptions *options, int workers, Error *error);

// Says that the next frames come in `format`, which has nothing that the animation's lacks.
bool animation_writer_expect(Writer *base, PixelFormat format, Error *error);

// Ends an animation of FRAMES_UNKNOWN, after at least one frame. Any other ends by itself.
bool animation_writer_finish(Writer *base, Error *error);
