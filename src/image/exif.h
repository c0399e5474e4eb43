// EXIF, from its TIFF header on. What cannot be parsed counts as absent, as it does in viewers.
#pragma once

#include "image/metadata.h"

// Sets the orientation (1 to 8), and the density unless that is known in inches already.
bool exif_inspect(Bytes exif, int *orientation, Density *density, Error *error);

// Leaves it empty if nothing worth keeping remains.
bool exif_rewrite(Blob *exif, MetadataPolicy policy, Changes changes, Density density,
                  Error *error);
