#include "run/step_images.h"

#include "run/memory_image.h"

#include <stdlib.h>

enum { MAX_PIXELS = 4096 * 4096 };

// The values are taken as they are stored, whatever the file says of their colour.
static bool load_image(Step *step, Reader *reader, Error *error) {
    const ImageInfo *info = &reader->info;
    if (info->format.colors == CMYK)
        return FAIL(error, ERROR_USAGE, "it must be RGB, not CMYK");
    MemoryImage image = {.info = {.width = upright_width(info),
                                  .height = upright_height(info),
                                  .format = {3, false, 16}}};
    Transfer how = {.reader = reader, .chain = &(Chain){0}, .workers = 1};
    bool ok = memory_image_receive(how, &image, error) &&
              step->kind->take_image(step, image.info.width, image.info.height,
                                     (const uint16_t *)image.pixels, error);
    free(image.pixels);
    return ok;
}

bool step_images_load(Chain *chain, Error *error) {
    for (int i = 0; i < chain->count; i++) {
        Step *step = &chain->steps[i];
        if (!step->image_path)
            continue;
        Source *source = source_open(step->image_path, error);
        Reader *reader =
            source ? reader_open(source, &(ReadOptions){.max_pixels = MAX_PIXELS}, error) : NULL;
        bool ok = reader && load_image(step, reader, error);
        reader_close(reader);
        source_close(source);
        if (!ok) {
            error->kind = ERROR_USAGE;
            return FAIL_IN(error, "--%s: %s", step->kind->name, step->image_path);
        }
    }
    return true;
}
