#include "pipeline/render/rgba_rows.h"

#include "base/cpu.h"

INLINE void copy_channels(const uint8_t *restrict input, PixelFormat from, uint8_t *restrict output,
                          PixelFormat to, size_t width) {
    size_t size = from.depth / 8;
    for (size_t x = 0; x < width; x++, input += pixel_bytes(from), output += pixel_bytes(to)) {
        for (int c = 0; c < to.colors; c++)
            memcpy(output + c * size, input + (from.colors == 3 ? c * size : 0), size);
        if (to.alpha && from.alpha)
            memcpy(output + to.colors * size, input + from.colors * size, size);
        else if (to.alpha)
            memset(output + to.colors * size, 0xFF, size);
    }
}

// With constant formats the compiler vectorises the loop.
INLINE void copy_as(const uint8_t *input, PixelFormat format, uint8_t *output, bool to_rgba,
                    int width) {
    PixelFormat rgba = {3, true, format.depth};
    if (to_rgba)
        copy_channels(input, format, output, rgba, width);
    else
        copy_channels(input, rgba, output, format, width);
}

INLINE void copy_at_depth(const uint8_t *input, PixelFormat format, uint8_t *output, bool to_rgba,
                          int width, int depth) {
    switch (pixel_channels(format)) {
    case 1: copy_as(input, format_of_channels(1, depth), output, to_rgba, width); break;
    case 2: copy_as(input, format_of_channels(2, depth), output, to_rgba, width); break;
    case 3: copy_as(input, format_of_channels(3, depth), output, to_rgba, width); break;
    default: memcpy(output, input, row_bytes(format, width));
    }
}

VECTORISED static void copy_row(const uint8_t *input, PixelFormat format, uint8_t *output,
                                bool to_rgba, int width) {
    if (format.depth == 8)
        copy_at_depth(input, format, output, to_rgba, width, 8);
    else
        copy_at_depth(input, format, output, to_rgba, width, 16);
}

void rgba_from_row(const uint8_t *row, PixelFormat format, int width, uint8_t *rgba) {
    copy_row(row, format, rgba, true, width);
}

void rgba_to_row(const uint8_t *rgba, PixelFormat format, int width, uint8_t *row) {
    copy_row(rgba, format, row, false, width);
}
