#include "image/place.h"

#include "image/convert.h"

static void fill(uint8_t *pixels, int count, PixelFormat format, Color color) {
    size_t size = row_bytes(format, count);
    if (size == 0)
        return;
    color = color.alpha > 0 ? color : (Color){0};
    convert_row((const uint8_t *)&color, (PixelFormat){3, true, 16}, pixels, format, 1, color);
    for (size_t done = pixel_bytes(format); done < size; done *= 2)
        memcpy(pixels + done, pixels, MIN(done, size - done));
}

void place_rows(const Placing *placing, Shape image, const RowStore *input, Shape canvas, Span rows,
                uint8_t *output) {
    PixelFormat format = canvas.format;
    for (int y = rows.first; y < rows.end; y++, output += row_bytes(format, canvas.width)) {
        int source = y - placing->top;
        int first = CLAMP(placing->left, 0, canvas.width);
        int end = source < 0 || source >= image.height
                      ? first
                      : CLAMP(placing->left + image.width, 0, canvas.width);
        fill(output, first, format, placing->background);
        if (end > first)
            convert_row(row_at(input, source) + row_bytes(image.format, first - placing->left),
                        image.format, output + row_bytes(format, first), format, end - first,
                        placing->background);
        fill(output + row_bytes(format, end), canvas.width - end, format, placing->background);
    }
}
