#pragma once

#include "chain/chain.h"

// Decodes the images that steps have named; of an animation, the first frame.
bool step_images_load(Chain *chain, int64_t max_pixels, Error *error);
