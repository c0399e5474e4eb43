#include "backend/cpu/loops/loops.h"

INLINE void load_as(const void *restrict stored, int depth, size_t count,
                    int32_t *restrict samples) {
    for (size_t i = 0; i < count; i++)
        samples[i] = from_depth(stored_at(stored, depth, i), depth);
}

void samples_load(const void *stored, int depth, size_t count, int32_t *samples) {
    if (depth == 8)
        load_as(stored, 8, count, samples);
    else if (depth == 16)
        load_as(stored, 16, count, samples);
    else
        memcpy(samples, stored, count * sizeof *samples);
}

INLINE void store_as(const int32_t *restrict samples, size_t count, int depth,
                     void *restrict stored) {
    for (size_t i = 0; i < count; i++)
        set_stored(stored, depth, i, to_depth(samples[i], depth));
}

void samples_store(const int32_t *samples, size_t count, int depth, void *stored) {
    if (depth == 8)
        store_as(samples, count, 8, stored);
    else if (depth == 16)
        store_as(samples, count, 16, stored);
    else
        memcpy(stored, samples, count * sizeof *samples);
}

INLINE void split_as(const int32_t *restrict samples, int channels, bool reads_alpha, size_t width,
                     Planes *restrict planes) {
    size_t green = channels >= 3;
    for (size_t i = 0; i < width; i++) {
        const int32_t *pixel = samples + i * channels;
        set_pixel(planes, i,
                  Pixel(pixel[0], pixel[green], pixel[2 * green],
                        reads_alpha ? pixel[channels - 1] : ONE));
    }
}

void planes_split(const int32_t *samples, int channels, bool reads_alpha, size_t width,
                  Planes *planes) {
    switch (channels) {
    case 1: split_as(samples, 1, false, width, planes); break;
    case 2: split_as(samples, 2, reads_alpha, width, planes); break;
    case 3: split_as(samples, 3, false, width, planes); break;
    default: split_as(samples, 4, reads_alpha, width, planes);
    }
}

INLINE void join_as(const Planes *restrict planes, size_t width, int channels,
                    int32_t *restrict samples) {
    for (size_t i = 0; i < width; i++)
        for (int c = 0; c < channels; c++)
            samples[i * channels + c] = planes->channels[channels == 2 ? c * ALPHA : c][i];
}

void planes_join(const Planes *planes, size_t width, int channels, int32_t *samples) {
    switch (channels) {
    case 1: join_as(planes, width, 1, samples); break;
    case 2: join_as(planes, width, 2, samples); break;
    case 3: join_as(planes, width, 3, samples); break;
    default: join_as(planes, width, 4, samples);
    }
}

void planes_load(const void *stored, PixelFormat format, bool reads_alpha, size_t width,
                 Planes *planes) {
    ALIGNED int32_t samples[MAX_SAMPLES];
    samples_load(stored, format.depth, width * pixel_channels(format), samples);
    planes_split(samples, pixel_channels(format), reads_alpha, width, planes);
}

void planes_spread_gray(Planes *planes, int colors, size_t width) {
    for (int c = colors; c < 3; c++)
        memcpy(planes->channels[c], planes->channels[0], width * sizeof(int32_t));
}
