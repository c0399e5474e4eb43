// Finds the videos, gain maps and further pictures in a JPEG file.
#pragma once

#include "base/source.h"
#include "codec/extras.h"

// Finds what a JPEG holds beside its picture. `source` must be a file; nothing is taken from it.
bool jpeg_find_extras(Source *source, Extras *extras, Error *error);
