// Pixel formats. Samples are interleaved, in the processor's byte order, with straight alpha last.
#pragma once

#include "base/util.h"

#include <stdbool.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "texels are packed little-endian");

enum { CMYK = 4, MAX_SIDE = 1 << 24 };

#define MOST_PIXELS ((double)MAX_SIDE * MAX_SIDE)

// The sample value that means 1.0 at a depth of 32, as in shaders/common/blend.glsl.
enum { EXTENDED_ONE = 65535 << 14 };

typedef struct {
    int colors; // 1 or 3, or CMYK until the image is converted
    bool alpha;
    int depth; // 8 or 16; or 32, between the passes of one step
} PixelFormat;

typedef struct {
    int width, height;
    PixelFormat format;
} Shape;

// Rows or columns from `first` up to, but without, `end`.
typedef struct {
    int first, end;
} Span;

static inline int span_length(Span span) {
    return span.end - span.first;
}

// The smallest span that holds both.
static inline Span span_union(Span a, Span b) {
    return (Span){MIN(a.first, b.first), MAX(a.end, b.end)};
}

// Widens `span` by `reach` at each end, within 0 to `count`.
static inline Span span_around(Span span, int reach, int count) {
    return (Span){CLAMP(span.first - reach, 0, count), MIN(span.end + reach, count)};
}

static inline int pixel_channels(PixelFormat format) {
    return format.colors + format.alpha;
}

static inline int pixel_bytes(PixelFormat format) {
    return pixel_channels(format) * format.depth / 8;
}

static inline size_t row_bytes(PixelFormat format, int width) {
    return (size_t)width * pixel_bytes(format);
}

static inline bool formats_equal(PixelFormat a, PixelFormat b) {
    return a.colors == b.colors && a.alpha == b.alpha && a.depth == b.depth;
}

static inline PixelFormat format_of_channels(int channels, int depth) {
    return (PixelFormat){channels < 3 ? 1 : 3, channels % 2 == 0, depth};
}

// These load and store a sample of 8 or 16 bits as a number from 0 to 65535.
static inline uint32_t sample_load(const uint8_t *row, int depth, size_t index) {
    return depth == 8 ? row[index] * 257U : ((const uint16_t *)row)[index];
}

static inline void sample_store(uint8_t *row, int depth, size_t index, uint32_t sample) {
    if (depth == 8)
        row[index] = (uint8_t)((sample * 255 + 32895) >> 16);
    else
        ((uint16_t *)row)[index] = (uint16_t)sample;
}

// Whether all `count` pixels have the same alpha as the pixel `like`, or are opaque if `like` is
// NULL. The format must have alpha.
bool pixels_share_alpha(const uint8_t *pixels, int count, PixelFormat format, const uint8_t *like);

// Swaps 16-bit samples between the processor's byte order and the big-endian order of files. `from`
// may be `to`.
void swap_sample_bytes(const uint8_t *from, uint8_t *to, size_t size);
