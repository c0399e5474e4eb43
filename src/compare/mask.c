#include "compare/mask.h"

#include <stdlib.h>

static uint8_t *bits_of_row(const Mask *mask, int y) {
    return mask->bits + (size_t)y * divide_up(mask->width, CHAR_BIT);
}

// Sets the bits of the opaque white pixels. At any depth, every byte of such a pixel is 255.
static void take_white(const uint8_t *row, size_t pixel_size, int width, uint8_t *bits) {
    for (int x = 0; x < width; x++, row += pixel_size) {
        size_t full = 0;
        while (full < pixel_size && row[full] == UINT8_MAX)
            full++;
        bits[x / CHAR_BIT] |= (full == pixel_size) << x % CHAR_BIT;
    }
}

static bool take_strip(void *self, const Strip *strip, Error *error) {
    (void)error;
    const Mask *mask = self;
    size_t size = strip->input->row_bytes;
    for (int y = strip->rows.first; y < strip->rows.end; y++) {
        const uint8_t *row = row_at(strip->input, y);
        // Most rows of a mask repeat the one above.
        if (y > 0 && memcmp(row, row_at(strip->input, y - 1), size) == 0)
            memcpy(bits_of_row(mask, y), bits_of_row(mask, y - 1),
                   divide_up(mask->width, CHAR_BIT));
        else
            take_white(row, size / mask->width, mask->width, bits_of_row(mask, y));
    }
    return true;
}

static Span with_row_above(const void *self, Span rows) {
    (void)self;
    return (Span){MAX(rows.first - 1, 0), rows.end};
}

static bool read_bits(Mask *mask, InputImage *image, Error *error) {
    *mask = (Mask){image->width, image->height,
                   allocate(image->height, divide_up(image->width, CHAR_BIT), error)};
    Stage stages[MAX_INPUT_STAGES + 1];
    int count = input_image_make_stages(image, 1, stages);
    const Stage *source = &stages[count - 1];
    stages[count++] = (Stage){.name = "mask",
                              .height = source->height,
                              .strip_rows = source->strip_rows,
                              .self = mask,
                              .inputs = {source},
                              .needs = {with_row_above},
                              .run = take_strip};
    return mask->bits && scheduler_run(stages, count, 1, error);
}

bool mask_load(Mask *mask, const char *path, int64_t max_pixels, Error *error) {
    Source *source = source_open(path, error);
    if (!source)
        return FAIL_IN(error, "%s", path);
    InputImage image;
    bool ok = input_image_open(&image, source, path, max_pixels, error) &&
              (image.frames == 1 || FAIL(error, ERROR_IMAGE, "%s: a mask cannot move", path)) &&
              read_bits(mask, &image, error) &&
              (reader_refuse_warning(image.reader, error) || FAIL_IN(error, "%s", path));
    input_image_close(&image);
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

int mask_leave_out(const Mask *mask, const Rules *rules, const StripPair *strip_pair, int y,
                   uint8_t *copy, size_t copy_bytes) {
    uint8_t *marks = mark_row(&strip_pair->marks, y);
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
        if (!strip_pair_is_equal(strip_pair, (Span){x, x + length}, y)) {
            const Plane *actual = &strip_pair->sides[ACTUAL];
            if (plane_row(actual, y) != copy)
                actual->rows[y - actual->first] = memcpy(copy, plane_row(actual, y), copy_bytes);
            memcpy(copy + row_bytes(strip_pair->format, x),
                   strip_pair_pixel(strip_pair, GOLDEN, x, y),
                   row_bytes(strip_pair->format, length));
        }
        count += length;
        run += length;
    }
    return count;
}
