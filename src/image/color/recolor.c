#include "image/color/recolor.h"

#include "image/convert.h"

#include <isa-l/crc64.h>
#include <stdlib.h>

static uint64_t checksum_of(const ColorSpace *space) {
    const uint32_t numbers[] = {space->has_cicp, load_be32(space->cicp), space->has_srgb_chunk,
                                space->gamma};
    uint64_t sum = crc64_ecma_refl(0, (const uint8_t *)numbers, sizeof numbers);
    sum =
        crc64_ecma_refl(sum, (const uint8_t *)space->chromaticities, sizeof space->chromaticities);
    return crc64_ecma_refl(sum, space->icc.data, space->icc.size);
}

static PixelFormat deepened(PixelFormat format) {
    return (PixelFormat){format.colors, format.alpha, 16};
}

// Leaves `converted` NULL if nothing would change. Free it even after a failure.
static bool convert(const MemoryImage *image, const ColorSpace *space, uint8_t **converted,
                    Error *error) {
    const PixelFormat rgba = {3, true, 16};
    const ImageInfo *info = &image->info;
    int colors = color_space_colors(space);
    bool agree = false;
    if (!color_spaces_agree(&info->color, space, colors, &agree, error) || agree)
        return agree;
    size_t size = row_bytes(deepened(info->format), info->width);
    size_t count = (size_t)info->width * info->height;
    Color *pixels = allocate(count, sizeof *pixels, error);
    *converted = allocate(1, size * info->height + STRIP_SLACK, error);
    bool ok = pixels && *converted;
    for (size_t y = 0; ok && y < (size_t)info->height; y++)
        convert_row(image->pixels + y * row_bytes(info->format, info->width), info->format,
                    (uint8_t *)(pixels + y * info->width), rgba, info->width, (Color){0});
    ok = ok && color_space_convert(&info->color, space, colors, pixels, count, error);
    for (size_t y = 0; ok && y < (size_t)info->height; y++)
        convert_row((uint8_t *)(pixels + y * info->width), rgba, *converted + y * size,
                    deepened(info->format), info->width, (Color){0});
    free(pixels);
    return ok;
}

bool recolor(const MemoryImage *image, const ColorSpace *space, Recolorings *recolorings,
             Recolored *result, Error *error) {
    uint64_t checksum = checksum_of(space);
    pthread_mutex_lock(&recolorings->lock);
    int index = 0;
    while (index < recolorings->count && recolorings->kept[index].space != checksum)
        index++;
    bool is_new = index == recolorings->count;
    uint8_t *pixels = is_new ? NULL : recolorings->kept[index].pixels;
    bool ok = !is_new || convert(image, space, &pixels, error);
    bool is_kept = ok && index < KEPT_RECOLORINGS;
    if (is_new && is_kept) {
        recolorings->kept[index].space = checksum;
        recolorings->kept[index].pixels = pixels;
        recolorings->count++;
    }
    pthread_mutex_unlock(&recolorings->lock);
    const ImageInfo *info = &image->info;
    *result =
        (Recolored){{info->width, info->height, pixels ? deepened(info->format) : info->format},
                    pixels ? pixels : image->pixels,
                    is_kept ? NULL : pixels};
    return ok;
}

void recolorings_free(Recolorings *recolorings) {
    for (int i = 0; i < recolorings->count; i++)
        free(recolorings->kept[i].pixels);
}
