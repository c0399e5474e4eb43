#include "image/convert.h"

#include "base/cpu.h"

enum { ONE = 65535 };

INLINE void convert_pixels(const uint8_t *restrict input, PixelFormat from,
                           uint8_t *restrict output, PixelFormat to, size_t width,
                           Color background) {
    const uint32_t under[3] = {background.red, background.green, background.blue};
    for (size_t x = 0; x < width; x++) {
        size_t in = x * pixel_channels(from);
        size_t out = x * pixel_channels(to);
        uint32_t alpha = from.alpha ? sample_load(input, from.depth, in + from.colors) : ONE;
        uint32_t color[3] = {0};
        for (int c = 0; c < 3; c++) {
            color[c] = sample_load(input, from.depth, in + (from.colors == 3 ? c : 0));
            if (from.alpha && !to.alpha)
                color[c] = (color[c] * alpha + under[c] * (ONE - alpha) + ONE / 2) / ONE;
        }
        if (to.colors == 1)
            color[0] = (color[0] * 13933 + color[1] * 46871 + color[2] * 4732 + 32768) >> 16;
        for (int c = 0; c < (to.colors == 1 ? 1 : 3); c++)
            sample_store(output, to.depth, out + c, color[c]);
        if (to.alpha)
            sample_store(output, to.depth, out + to.colors, alpha);
    }
}

// The common conversions get loops of their own, which the compiler vectorises.
#define SPECIALISE(from_channels, from_depth, to_channels, to_depth)                               \
    if (formats_equal(from, format_of_channels(from_channels, from_depth)) &&                      \
        formats_equal(to, format_of_channels(to_channels, to_depth))) {                            \
        convert_pixels(input, format_of_channels(from_channels, from_depth), output,               \
                       format_of_channels(to_channels, to_depth), width, background);              \
        return;                                                                                    \
    }

VECTORISED static void convert_any(const uint8_t *input, PixelFormat from, uint8_t *output,
                                   PixelFormat to, int width, Color background) {
    if (formats_equal(from, to)) {
        memcpy(output, input, row_bytes(to, width));
        return;
    }
    if (from.colors == to.colors && from.alpha == to.alpha) {
        width *= pixel_channels(from);
        from = format_of_channels(1, from.depth);
        to = format_of_channels(1, to.depth);
    }
    SPECIALISE(1, 16, 1, 8)
    SPECIALISE(1, 8, 1, 16)
    SPECIALISE(4, 8, 3, 8)
    SPECIALISE(4, 16, 3, 8)
    SPECIALISE(3, 8, 1, 8)
    SPECIALISE(1, 8, 3, 8)
    convert_pixels(input, from, output, to, width, background);
}

void convert_row(const uint8_t *input, PixelFormat from, uint8_t *output, PixelFormat to, int width,
                 Color background) {
    convert_any(input, from, output, to, width, background);
}
