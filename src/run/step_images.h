#pragma once

#include "filter/chain.h"

// Decodes the images that steps have named, and hands them over. Failures are an ERROR_USAGE.
bool step_images_load(Chain *chain, Error *error);
