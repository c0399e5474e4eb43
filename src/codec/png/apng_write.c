// Writes an animated PNG. The first frame is also the still image, which viewers without animation
// show.
#include "codec/animation_write.h"
#include "codec/png/png_chunk.h"
#include "codec/png/png_encode.h"
#include "codec/png/png_header.h"

#include <math.h>

typedef struct {
    uint32_t numerator, denominator;
} Fraction;

// The last convergent of the continued fraction whose terms fit 16 bits. It is exact for any delay
// that came from such a fraction, as 1/30 and 1001/30000 do.
static Fraction fraction_near(double value) {
    Fraction before = {0, 1}, best = {1, 0};
    for (double rest = value;;) {
        double whole = floor(rest);
        double numerator = whole * best.numerator + before.numerator;
        double denominator = whole * best.denominator + before.denominator;
        if (MAX(numerator, denominator) > UINT16_MAX)
            return best;
        before = best;
        best = (Fraction){(uint32_t)numerator, (uint32_t)denominator};
        if (rest == whole)
            return best;
        rest = 1 / (rest - whole);
    }
}

static bool add_animation_control(int frames, int plays, Blob *chunks, Error *error) {
    uint32_t control[] = {htobe32(frames), htobe32(plays)};
    return png_append_chunk(chunks, "acTL", (Bytes){(uint8_t *)control, ACTL_BYTES}, error);
}

static bool add_start(AnimationFile *file, Blob *chunks, Error *error) {
    if (!png_header_build(file->info, (Bytes){0}, chunks, error))
        return false;
    file->control_at = chunks->size;
    return add_animation_control(file->info->frames, file->info->plays, chunks, error);
}

static bool add_frame_control(AnimationFile *file, Frame *frame, Blob *chunks, Error *error) {
    Fraction delay = fraction_near(frame->delay);
    frame->delay = (double)delay.numerator / delay.denominator;
    uint32_t numbers[] = {file->sequence++,
                          rectangle_width(frame->patch),
                          rectangle_height(frame->patch),
                          frame->patch.left,
                          frame->patch.top,
                          delay.numerator << 16 | delay.denominator};
    uint8_t control[FCTL_BYTES] = {0};
    for (int i = 0; i < COUNT(numbers); i++)
        store_be32(control + 4 * i, numbers[i]);
    return png_append_chunk(chunks, "fcTL", (Bytes){control, sizeof control}, error);
}

static bool add_data(AnimationFile *file, Bytes data, Blob *chunks, Error *error) {
    if (file->frames_done == 0)
        return png_append_chunk(chunks, "IDAT", data, error);
    size_t size = SEQUENCE_BYTES + data.size;
    uint8_t *chunk = blob_extend(chunks, CHUNK_HEAD + size + CHUNK_TAIL, error);
    if (!chunk)
        return false;
    store_be32(chunk + CHUNK_HEAD, file->sequence++);
    memcpy(chunk + CHUNK_HEAD + SEQUENCE_BYTES, data.data, data.size);
    return chunk_frame(chunk, "fdAT", size);
}

static bool append_frame(AnimationFile *file, Frame *frame, Bytes encoded, Error *error) {
    Blob chunks = {0};
    bool ok = (file->frames_done > 0 || add_start(file, &chunks, error)) &&
              add_frame_control(file, frame, &chunks, error);
    for (; ok && encoded.size > 0; encoded = bytes_after(encoded, MAX_CHUNK_BYTES))
        ok = add_data(file, (Bytes){encoded.data, MIN(encoded.size, MAX_CHUNK_BYTES)}, &chunks,
                      error);
    ok = ok && sink_write(file->sink, chunks.data, chunks.size, error);
    blob_free(&chunks);
    return ok;
}

static bool fill_in_count(const AnimationFile *file, Error *error) {
    Blob control = {0};
    bool ok = add_animation_control(file->frames_done, file->info->plays, &control, error) &&
              sink_rewrite(file->sink, file->control_at, blob_bytes(&control), error);
    blob_free(&control);
    return ok;
}

static bool finish_file(AnimationFile *file, Error *error) {
    return png_finish_file(file->sink, blob_bytes(&file->info->metadata.chunks.after_pixels),
                           error) &&
           (file->info->frames != FRAMES_UNKNOWN || fill_in_count(file, error));
}

const AnimationEncoder apng_encoder = {
    .grid = 1,
    .copies = 2,
    .max_delay = UINT16_MAX,
    .encode = png_encode,
    .append = append_frame,
    .finish = finish_file,
};
