// Edits EXIF for `--metadata all`. Maker notes hold offsets into the whole block; libexif would
// move the notes, and drop the tags that it does not know. So the block is edited in place.
#pragma once

#include "image/metadata/metadata.h"

// Only what the kept tags point to survives; all else, the thumbnail included, becomes zeros.
bool exif_patch(Blob *exif, PictureChanges changes, Error *error);

// After exif_patch(): adds the density, unless the block has one in inches or centimetres.
bool exif_patch_density(Blob *exif, Density density, Error *error);
