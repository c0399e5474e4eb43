#include "image/orient.h"

#include "base/cpu.h"

// This many stored rows are turned at once, so that whole cache lines are read and written.
enum { BAND = 32 };

static bool reads_from_the_right(int orientation) {
    return orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
}

static bool reads_from_the_bottom(int orientation) {
    return orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
}

bool orientation_reverses(int orientation, bool columns) {
    return columns != orientation_swaps_sides(orientation) ? reads_from_the_right(orientation)
                                                           : reads_from_the_bottom(orientation);
}

Span orient_rows_needed(const Orienting *orienting, Span rows) {
    return orienting->orientation <= 2 ? rows : (Span){0, orienting->height};
}

static const uint8_t *stored_row(const Orienting *orienting, const RowStore *input, int index) {
    return row_at(input, reads_from_the_bottom(orienting->orientation)
                             ? orienting->height - 1 - index
                             : index);
}

// Copies a pixel of 3 or 6 bytes with one move of 4 or 8; the next pixel overwrites the spare
// bytes.
INLINE void move_pixel(uint8_t *to, const uint8_t *from, size_t bytes) {
    memcpy(to, from, bytes % 3 ? bytes : bytes / 3 * 4);
}

INLINE void turn_band(const uint8_t *const *band, int count, size_t offset, uint8_t *to,
                      size_t bytes) {
    for (int i = 0; i < count - 1; i++)
        move_pixel(to + i * bytes, band[i] + offset, bytes);
    memcpy(to + (count - 1) * bytes, band[count - 1] + offset, bytes);
}

INLINE void orient(const Orienting *orienting, const RowStore *input, Span rows, uint8_t *output,
                   size_t bytes) {
    bool from_right = reads_from_the_right(orienting->orientation);
    size_t width = orienting->width;
    if (!orientation_swaps_sides(orienting->orientation)) {
        for (int y = rows.first; y < rows.end; y++, output += width * bytes) {
            const uint8_t *row = stored_row(orienting, input, y);
            if (!from_right)
                memcpy(output, row, width * bytes);
            for (size_t x = 0; from_right && x < width; x++)
                move_pixel(output + x * bytes, row + (width - 1 - x) * bytes, bytes);
        }
        return;
    }
    for (int x = 0; x < orienting->height; x += BAND) {
        const uint8_t *band[BAND] = {0};
        int count = MIN(BAND, orienting->height - x);
        for (int i = 0; i < count; i++)
            band[i] = stored_row(orienting, input, x + i);
        for (size_t y = rows.first; y < (size_t)rows.end; y++)
            turn_band(band, count, (from_right ? width - 1 - y : y) * bytes,
                      output + ((y - rows.first) * orienting->height + x) * bytes, bytes);
    }
}

void orient_rows(const Orienting *orienting, const RowStore *input, Span rows, uint8_t *output) {
    switch (orienting->pixel_bytes) {
    case 1: orient(orienting, input, rows, output, 1); break;
    case 2: orient(orienting, input, rows, output, 2); break;
    case 3: orient(orienting, input, rows, output, 3); break;
    case 4: orient(orienting, input, rows, output, 4); break;
    case 6: orient(orienting, input, rows, output, 6); break;
    default: orient(orienting, input, rows, output, 8); break;
    }
}
