#pragma once

#include "image/metadata.h"

// Writes the packet again without previews, depth maps, gain maps or other encoded data, and with
// the orientation and size brought up to date. One that is not well-formed cannot be vetted, and
// is dropped.
bool xmp_rewrite(Blob *xmp, Changes changes, Error *error);
