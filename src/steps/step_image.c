// The image files that steps name.
#include "steps/step.h"

#include <stdlib.h>

bool step_add_image(Step *step, const char *beside, const char *name, Error *error) {
    char path[PATH_MAX];
    if (!step_find_file(step, beside, name, path, error))
        return false;
    StepImage image = {.path = format_text(error, "%s", path)};
    if (image.path && BLOB_PUSH(&step->images, image, error))
        return true;
    free(image.path);
    return false;
}

void step_free_images(Step *step) {
    if (step->borrows_images)
        return;
    for (size_t i = 0; i < BLOB_COUNT(&step->images, StepImage); i++) {
        StepImage *image = &BLOB_ITEMS(&step->images, StepImage)[i];
        free(image->path);
        free(image->image.pixels);
        recolorings_free(&image->recolorings);
        image_info_free(&image->image.info);
    }
    blob_free(&step->images);
}

bool step_borrow_images(Step *step, const Step *owner, Error *error) {
    if (step->images.size != owner->images.size)
        return FAIL(error, ERROR_USAGE, "--%s: its file has changed since the start",
                    step->kind->name);
    step_free_images(step);
    step->images = owner->images;
    step->borrows_images = true;
    return step->images.size == 0 || !step->kind->take_images ||
           step->kind->take_images(step, error);
}
