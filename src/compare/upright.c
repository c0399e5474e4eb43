#include "compare/upright.h"

#include <stdlib.h>

#define SKIP_BYTES (256 * KIB)

bool upright_open(Upright *image, Source *source, const char *name, int64_t max_pixels,
                  Error *error) {
    *image = (Upright){.name = name, .source = source};
    image->reader = reader_open(source, &(ReadOptions){.max_pixels = max_pixels}, error);
    if (!image->reader)
        return FAIL_IN(error, "%s", name);
    const ImageInfo *info = &image->reader->info;
    image->width = upright_width(info);
    image->height = upright_height(info);
    image->frames = info->frames;
    image->format = info->format;
    return true;
}

void upright_close(Upright *image) {
    reader_close(image->reader);
    row_store_free(&image->stored);
    free(image->frame);
    to_srgb_destroy(image->to_rgb);
    free(image->inks);
    *image = (Upright){0};
}

bool upright_avoid_cmyk(Upright *image, Error *error) {
    if (image->format.colors != CMYK)
        return true;
    image->inks = allocate_raw(1, row_bytes(image->format, image->width) + STRIP_SLACK, error);
    if (image->inks)
        image->to_rgb = to_srgb_create(&image->reader->info.color, image->format, 8, error);
    if (!image->to_rgb)
        return FAIL_IN(error, "%s", image->name);
    image->format = to_srgb_format(image->to_rgb);
    return true;
}

size_t upright_held_bytes(const Upright *image) {
    const ImageInfo *info = &image->reader->info;
    return image->reader->held_bytes + (info->orientation > 1 ? image_bytes(info) : 0);
}

static bool hold_frame(Upright *image, Error *error) {
    const ImageInfo *info = &image->reader->info;
    if (!image->frame) {
        image->frame = allocate_raw(1, image_bytes(info) + STRIP_SLACK, error);
        if (!image->frame || !row_store_init(&image->stored, row_bytes(info->format, info->width),
                                             info->height, info->height, image->frame, error))
            return false;
    }
    return image->reader->read(image->reader, image->frame, info->height, error);
}

static bool read_turned(Upright *image, uint8_t *rows, int count, Error *error) {
    const ImageInfo *info = &image->reader->info;
    Span span = {image->next_row, image->next_row + count};
    image->next_row = span.end % image->height;
    if (info->orientation <= 1)
        return image->reader->read(image->reader, rows, count, error);
    if (span.first == 0 && !hold_frame(image, error))
        return false;
    orient_rows(
        &(Orienting){info->orientation, info->width, info->height, pixel_bytes(info->format)},
        &image->stored, span, rows);
    return true;
}

bool upright_read(Upright *image, uint8_t *rows, int count, Error *error) {
    bool ok = image->to_rgb || count == 0 || read_turned(image, rows, count, error);
    for (int y = 0; ok && image->to_rgb && y < count; y++) {
        ok = read_turned(image, image->inks, 1, error);
        if (ok)
            to_srgb_row(image->to_rgb, image->inks,
                        rows + y * row_bytes(image->format, image->width), image->width);
    }
    return ok || FAIL_IN(error, "%s", image->name);
}

bool upright_skip_frames(Upright *image, int count, Error *error) {
    if (count == 0)
        return true;
    size_t size = row_bytes(image->format, image->width);
    int step = (int)CLAMP(SKIP_BYTES / size, 1, (size_t)image->height);
    uint8_t *rows = allocate_raw(1, step * size + STRIP_SLACK, error);
    bool ok = rows || FAIL_IN(error, "%s", image->name);
    for (int frame = 0; ok && frame < count; frame++)
        for (int y = 0; ok && y < image->height; y += step)
            ok = upright_read(image, rows, MIN(step, image->height - y), error);
    free(rows);
    return ok;
}

bool upright_check_end(Upright *image, Error *error) {
    if (!reader_refuse_warning(image->reader, error))
        return FAIL_IN(error, "%s", image->name);
    return !reader_has_successor(image->reader, image->source) ||
           FAIL(error, ERROR_IMAGE, "%s: further images follow the first; give each a file",
                image->name);
}
