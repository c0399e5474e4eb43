#include "compare/input_image.h"

// A strip of each of two images, and the decoders' own rows, should fit the cache together.
#define STRIP_BYTES (256 * KIB)

// Decoders are fastest when they are asked for a multiple of this many rows.
enum { BLOCK_ROWS = 16 };

bool input_image_open(InputImage *image, Source *source, const char *name, int64_t max_pixels,
                      Error *error) {
    *image = (InputImage){.name = name, .source = source};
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

void input_image_close(InputImage *image) {
    reader_close(image->reader);
    to_srgb_destroy(image->to_rgb);
    *image = (InputImage){0};
}

bool input_image_avoid_cmyk(InputImage *image, Error *error) {
    if (image->format.colors != CMYK)
        return true;
    image->to_rgb = to_srgb_create(&image->reader->info.color, image->format, 8, error);
    if (!image->to_rgb)
        return FAIL_IN(error, "%s", image->name);
    image->format = to_srgb_format(image->to_rgb);
    return true;
}

size_t input_image_held_bytes(const InputImage *image) {
    const ImageInfo *info = &image->reader->info;
    return image->reader->held_bytes + (info->orientation > 1 ? image_bytes(info) : 0);
}

int input_image_strip_rows(Shape shape, int multiple) {
    size_t rows = STRIP_BYTES / row_bytes(shape.format, shape.width);
    return round_up((int)CLAMP(rows, 1, 1024), multiple ? multiple : BLOCK_ROWS);
}

static int block_strip_rows(const void *context, Shape shape) {
    (void)context;
    int rows = input_image_strip_rows(shape, 0);
    return MIN(rows, shape.height);
}

int input_image_make_stages(InputImage *image, int workers, Stage *stages) {
    image->stages = (InputStages){.info = &image->reader->info,
                                  .reader = image->reader,
                                  .name = image->name,
                                  .to_srgb = image->to_rgb};
    int count = input_stages_make(&image->stages, block_strip_rows, NULL, stages);
    // One strip of lead keeps both decoders busy. More would only push rows out of the cache.
    for (int i = 0; i < count; i++) {
        stages[i].has_fixed_lead = true;
        stages[i].fixed_lead_rows = workers > 1 ? stages[i].strip_rows : 0;
    }
    return count;
}

bool input_image_skip_frames(InputImage *image, int count, Error *error) {
    Stage stages[MAX_INPUT_STAGES];
    input_image_make_stages(image, 1, stages);
    // Only the first stage runs, as rows that are discarded need not be turned or converted.
    for (int frame = 0; frame < count; frame++)
        if (!scheduler_run(stages, 1, 1, error))
            return false;
    return true;
}

bool input_image_check_end(InputImage *image, Error *error) {
    if (!reader_refuse_warning(image->reader, error))
        return FAIL_IN(error, "%s", image->name);
    return !reader_has_successor(image->reader, image->source) ||
           FAIL(error, ERROR_IMAGE, "%s: further images follow the first; give each a file",
                image->name);
}
