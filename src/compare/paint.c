#include "compare/paint.h"

#include "base/cpu.h"

enum { SHADES = MARK_IN_LINE, FADE = 72, FEW_CELLS = 2 };

// Viewers show a large picture scaled down, so its cells are larger.
int paint_cell(Extent canvas) {
    int side = MAX(canvas.width, canvas.height);
    return side <= 2048 ? 16 : side <= 4096 ? 32 : 64;
}

void paint_palette(uint8_t colors[PALETTE_SIZE][3]) {
    // The colour of a white pixel under each mark.
    static const uint8_t tints[][3] = {
        [MARK_NONE / SHADES] = {255, 255, 255},      [MARK_IN_LINE / SHADES] = {255, 220, 227},
        [MARK_NEAR / SHADES] = {255, 200, 210},      [MARK_NEAR_LONE / SHADES] = {255, 140, 160},
        [MARK_IGNORED / SHADES] = {190, 220, 255},   [MARK_EXCUSED / SHADES] = {255, 230, 40},
        [MARK_UNMATCHED / SHADES] = {240, 110, 240}, [MARK_DIFFERENT / SHADES] = {255, 0, 0},
    };
    // A difference has no shade, so the first of each tint is the brightest.
    for (int i = 0; i < PALETTE_SIZE; i++)
        for (int c = 0; c < 3; c++)
            colors[i][c] = tints[i / SHADES][c] * (255 - FADE * (i % SHADES) / (SHADES - 1)) / 255;
}

// Computes how dark each pixel is when it is laid over white. The backdrop needs no true luma, and
// this approximation fits in 16 bits.
INLINE void shade_as(const uint8_t *restrict pixels, PixelFormat format, size_t count,
                     uint8_t *restrict shades) {
    size_t sample = format.depth / 8;
    for (size_t x = 0; x < count; x++) {
        const uint8_t *high = pixels + x * pixel_bytes(format) + sample - 1;
        uint16_t light =
            format.colors == 1 ? high[0] : (high[0] + 2 * high[sample] + high[2 * sample]) / 4;
        if (format.colors == CMYK)
            light = light * high[3 * sample] / 255;
        uint16_t cover = format.alpha ? high[format.colors * sample] : 255;
        shades[x] = (uint16_t)((255 - light) * cover) / (65536 / SHADES);
    }
}

VECTORISED static void shade(const StripPair *strip_pair, Side side, Span columns, int y,
                             uint8_t *shades) {
    const uint8_t *pixels = strip_pair_pixel(strip_pair, side, columns.first, y);
    int count = span_length(columns);
    shades += columns.first;
    if (formats_equal(strip_pair->format, format_of_channels(3, 8)))
        shade_as(pixels, format_of_channels(3, 8), count, shades);
    else if (formats_equal(strip_pair->format, format_of_channels(4, 8)))
        shade_as(pixels, format_of_channels(4, 8), count, shades);
    else
        shade_as(pixels, strip_pair->format, count, shades);
}

// Where the golden ends, the actual image shows.
static void shade_row(const StripPair *strip_pair, const Extent extents[SIDES], int y,
                      uint8_t *shades) {
    int x = 0;
    for (Side side = GOLDEN; side < SIDES; side++) {
        if (y < extents[side].height && x < extents[side].width) {
            shade(strip_pair, side, (Span){x, extents[side].width}, y, shades);
            x = extents[side].width;
        }
    }
    memset(shades + x, 0, canvas_of(extents).width - x);
}

// One pixel would be lost in a large picture, so its cell is tinted. Where few are, they are
// tinted more, and a faint stripe across the whole picture leads to them.
static void find_highlights(const StripPair *strip_pair, Span rows, Extent canvas,
                            uint8_t *highlights) {
    int width = canvas.width;
    int cell = paint_cell(canvas);
    int cells = 0;
    memset(highlights, MARK_NONE, width);
    for (int y = rows.first; y < rows.end; y++) {
        const uint8_t *marks = mark_row(&strip_pair->marks, y);
        for (const uint8_t *at = marks; (at = memchr(at, MARK_DIFFERENT, marks + width - at));) {
            int first = (int)(at - marks) / cell * cell;
            int count = MIN(cell, width - first);
            cells += highlights[first] == MARK_NONE;
            memset(highlights + first, MARK_NEAR, count);
            at = marks + first + count;
        }
    }
    for (int x = 0; cells > 0 && cells <= FEW_CELLS && x < width; x++)
        highlights[x] = highlights[x] ? MARK_NEAR_LONE : MARK_IN_LINE;
}

VECTORISED static void blend(uint8_t *restrict marks, const uint8_t *restrict highlights,
                             const uint8_t *restrict shades, int width) {
    for (int x = 0; x < width; x++) {
        uint8_t highlight = highlights[x];
        uint8_t shaded = (marks[x] ? marks[x] : highlight) | shades[x];
        marks[x] = MIN(shaded, MARK_DIFFERENT);
    }
}

void paint_rows(const StripPair *strip_pair, const Extent *extents, Span rows, uint8_t *scratch) {
    Extent canvas = canvas_of(extents);
    int width = canvas.width;
    int cell = paint_cell(canvas);
    uint8_t *highlights = scratch;
    uint8_t *shades = scratch + width;
    for (int y = rows.first; y < rows.end; y++) {
        if (y % cell == 0)
            find_highlights(strip_pair, (Span){y, MIN(y + cell, rows.end)}, canvas, highlights);
        uint8_t *marks = mark_row(&strip_pair->marks, y);
        int matched = y < strip_pair->height ? strip_pair->width : 0;
        memset(marks + matched, MARK_UNMATCHED, width - matched);
        shade_row(strip_pair, extents, y, shades);
        blend(marks, highlights, shades, width);
    }
}
