#include "effect/input.h"

#include "image/rectangle.h"

bool image_set_size(EffectInput *image, double width, double height, Error *error) {
    if (!size_check(width, height, image->max_pixels, error))
        return false;
    image->width = (int)width;
    image->height = (int)height;
    return true;
}
