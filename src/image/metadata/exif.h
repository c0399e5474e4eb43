// EXIF, from its TIFF header on. What cannot be parsed counts as absent, as it does in viewers.
#pragma once

#include "image/metadata/metadata.h"

#include <libexif/exif-ifd.h>
#include <libexif/exif-tag.h>

// Sets the orientation (1 to 8), and the density unless that is known in inches already.
bool exif_inspect(Bytes exif, int *orientation, Density *density, Error *error);

typedef void ExifVisitor(void *self, ExifIfd ifd, ExifTag tag, Bytes value);
bool exif_visit(Bytes exif, ExifVisitor *visit, void *self, Error *error);

// `--metadata safe`: builds a new block from the safe tags, and from the orientation and the
// density if `changes` needs them there; or none if there is nothing to say.
bool exif_keep_safe(Blob *exif, PictureChanges changes, Density density, Error *error);

bool exif_tag_is_among(ExifTag tag, const ExifTag *tags, int count);
bool exif_tag_describes_color(ExifTag tag);
