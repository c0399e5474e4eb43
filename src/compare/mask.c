#include "compare/mask.h"

#include <stdlib.h>

static uint8_t *bits_of_row(const Mask *mask, int y) {
    return mask->bits + (size_t)y * divide_up(mask->width, CHAR_BIT);
}

// At any depth, every byte of such a pixel is full.
static void take_white(const uint8_t *row, size_t pixel_size, int width, uint8_t *bits) {
    for (int x = 0; x < width; x++, row += pixel_size) {
        size_t full = 0;
        while (full < pixel_size && row[full] == UINT8_MAX)
            full++;
        bits[x / CHAR_BIT] |= (full == pixel_size) << x % CHAR_BIT;
    }
}

static bool read_bits(Mask *mask, Upright *image, Error *error) {
    *mask = (Mask){image->width, image->height,
                   allocate(image->height, divide_up(image->width, CHAR_BIT), error)};
    size_t size = row_bytes(image->format, image->width);
    uint8_t *rows = allocate_raw(2, size + STRIP_SLACK, error);
    bool ok = mask->bits && rows;
    for (int y = 0; ok && y < mask->height; y++) {
        uint8_t *row = rows + y % 2 * (size + STRIP_SLACK);
        ok = upright_read(image, row, 1, error);
        // Most rows of a mask repeat the one above.
        if (ok && y > 0 && memcmp(rows, rows + size + STRIP_SLACK, size) == 0)
            memcpy(bits_of_row(mask, y), bits_of_row(mask, y - 1),
                   divide_up(mask->width, CHAR_BIT));
        else if (ok)
            take_white(row, pixel_bytes(image->format), mask->width, bits_of_row(mask, y));
    }
    free(rows);
    return ok;
}

bool mask_load(Mask *mask, const char *path, int64_t max_pixels, Error *error) {
    Source *source = source_open(path, error);
    if (!source)
        return FAIL_IN(error, "%s", path);
    Upright image;
    bool ok = upright_open(&image, source, path, max_pixels, error) &&
              (image.frames == 1 || FAIL(error, ERROR_IMAGE, "%s: a mask cannot move", path)) &&
              read_bits(mask, &image, error) &&
              (reader_refuse_warning(image.reader, error) || FAIL_IN(error, "%s", path));
    upright_close(&image);
    source_close(source);
    return ok;
}

void mask_free(Mask *mask) {
    free(mask->bits);
    *mask = (Mask){0};
}

static void mark_masked(const Mask *mask, int y, int width, uint8_t *marks) {
    const uint8_t *bits = bits_of_row(mask, y);
    for (int first = 0; first < width; first += CHAR_BIT, bits++)
        for (int x = first, rest = *bits; rest && x < width; x++, rest >>= 1)
            marks[x] = rest & 1 ? MARK_IGNORED : MARK_NONE;
}

int mask_leave_out(const Mask *mask, const Rules *rules, const StripPair *strip_pair, int y) {
    uint8_t *marks = plane_row(&strip_pair->marks, y);
    bool is_touched = y < mask->height;
    if (is_touched)
        mark_masked(mask, y, MIN(mask->width, strip_pair->width), marks);
    for (size_t i = 0; i < BLOB_COUNT(&rules->ignored, Rectangle); i++) {
        Rectangle box = rectangle_clip(BLOB_ITEMS(&rules->ignored, Rectangle)[i], strip_pair->width,
                                       strip_pair->height);
        if (y >= box.top && y < box.bottom) {
            memset(marks + box.left, MARK_IGNORED, box.right - box.left);
            is_touched = true;
        }
    }
    int count = 0;
    const uint8_t *end = marks + strip_pair->width;
    for (const uint8_t *run = marks; is_touched && (run = memchr(run, MARK_IGNORED, end - run));) {
        const uint8_t *after = memchr(run, MARK_NONE, end - run);
        int x = (int)(run - marks);
        int length = (int)((after ? after : end) - run);
        memmove(plane_row(&strip_pair->sides[ACTUAL], y) + row_bytes(strip_pair->format, x),
                strip_pair_pixel(strip_pair, GOLDEN, x, y), row_bytes(strip_pair->format, length));
        count += length;
        run += length;
    }
    return count;
}
