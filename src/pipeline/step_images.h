// Loads the image files that steps take as parameters, such as overlays and masks.
#pragma once

#include "chain/chain.h"

// Decodes every image that the chain's steps name. Of an animation, only the first frame is read.
bool step_images_load(Chain *chain, int64_t max_pixels, Error *error);
