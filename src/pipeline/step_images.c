#include "pipeline/step_images.h"

#include "image/color/to_srgb.h"
#include "pipeline/memory_image.h"

#include <stdlib.h>

// Gray and CMYK have no colours that sRGB lacks, so such images are simply converted to sRGB.
static bool decode(Reader *reader, MemoryImage *image, Error *error) {
    ImageInfo *info = &reader->info;
    bool is_srgb = false;
    if (!color_space_is_srgb(&info->color, info->format.colors, &is_srgb, error))
        return false;
    ToSrgb *to_srgb = NULL;
    if (!is_srgb && info->format.colors != 3) {
        to_srgb = to_srgb_create(&info->color, info->format, 16, error);
        if (!to_srgb)
            return false;
    }
    image->info = (ImageInfo){.width = upright_width(info),
                              .height = upright_height(info),
                              .format = to_srgb ? to_srgb_format(to_srgb) : info->format};
    ImagePipeline how = {.reader = reader, .to_srgb = to_srgb, .chain = &(Chain){0}, .workers = 1};
    bool ok = memory_image_receive(how, image, error);
    if (!is_srgb && !to_srgb) {
        image->info.color = info->color;
        info->color = (ColorSpace){0};
    }
    to_srgb_destroy(to_srgb);
    return ok;
}

static bool load_image(StepImage *image, int64_t max_pixels, Error *error) {
    Source *source = source_open(image->path, error);
    Reader *reader =
        source ? reader_open(source, &(ReadOptions){.max_pixels = max_pixels}, error) : NULL;
    bool ok =
        reader && decode(reader, &image->image, error) && reader_refuse_warning(reader, error);
    reader_close(reader);
    source_close(source);
    return ok;
}

bool step_images_load(Chain *chain, int64_t max_pixels, Error *error) {
    for (int i = 0; i < chain->count; i++) {
        Step *step = &chain->steps[i];
        size_t count = BLOB_COUNT(&step->images, StepImage);
        for (size_t k = 0; k < count; k++) {
            StepImage *image = &BLOB_ITEMS(&step->images, StepImage)[k];
            if (load_image(image, max_pixels, error) &&
                (k + 1 < count || !step->kind->take_images || step->kind->take_images(step, error)))
                continue;
            // It is a LUT or the like, not one of the images that are filtered.
            if (step->kind->take_images)
                error->kind = ERROR_USAGE;
            return FAIL_IN(error, "--%s: %s", step->kind->name, image->path);
        }
    }
    return true;
}
