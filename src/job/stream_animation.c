#include "job/stream_animation.h"

#include "codec/animation_write.h"

bool stream_animation_open(StreamAnimation *animation, const Format *format, Sink *sink,
                           ImageInfo *first, const EncodeOptions *options, int workers,
                           Error *error) {
    ImageInfo *info = &animation->info;
    *info = *first;
    first->metadata = (Metadata){0};
    info->color.icc = (Blob){0};
    info->frames = FRAMES_UNKNOWN;
    info->format.alpha |= format->animation->drops_opaque_alpha;
    if (first->color.icc.size > 0 &&
        !blob_append(&info->color.icc, blob_bytes(&first->color.icc), error))
        return false;
    animation->writer = animation_writer_open(format, sink, info, options, workers, error);
    return animation->writer != NULL;
}

static bool check_color(const ImageInfo *first, const ImageInfo *frame, long number, Error *error) {
    bool agree = false;
    bool is_srgb = false;
    if (first->format.colors == frame->format.colors
            ? !color_spaces_agree(&first->color, &frame->color, first->format.colors, &agree, error)
            : !color_space_is_srgb(&first->color, first->format.colors, &is_srgb, error) ||
                  (is_srgb &&
                   !color_space_is_srgb(&frame->color, frame->format.colors, &agree, error)))
        return false;
    return agree || FAIL(error, ERROR_IMAGE,
                         "frame %ld has another colour space than the first; give --srgb", number);
}

bool stream_animation_add_frame(StreamAnimation *animation, const ImageInfo *frame, Error *error) {
    const ImageInfo *first = &animation->info;
    long number = ++animation->frames;
    if (frame->width != first->width || frame->height != first->height)
        return FAIL(error, ERROR_IMAGE,
                    "frame %ld is %dx%d, but the animation is %dx%d; give --resize %dx%d,fit=pad, "
                    "or {frame} in the name",
                    number, frame->width, frame->height, first->width, first->height, first->width,
                    first->height);
    const char *surplus = frame->format.colors > first->format.colors ? "colour"
                          : frame->format.alpha > first->format.alpha ? "alpha"
                          : frame->format.depth > first->format.depth ? "16 bits"
                                                                      : NULL;
    if (surplus)
        return FAIL(error, ERROR_IMAGE,
                    "frame %ld has %s, which the first lacks; use webp, or {frame} in the name",
                    number, surplus);
    return frames_check_count(number, error) && check_color(first, frame, number, error) &&
           animation_writer_expect(animation->writer, frame->format, error);
}

void stream_animation_free(StreamAnimation *animation) {
    writer_close(animation->writer);
    image_info_free(&animation->info);
}
