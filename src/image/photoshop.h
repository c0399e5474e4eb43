// Photoshop's resources, in which a JPEG carries its IPTC records.
#pragma once

#include "base/blob.h"

// Makes a resource of bare IPTC records.
bool photoshop_wrap_iptc(Bytes records, Blob *resources, Error *error);

// Keeps IPTC's text, the copyright notices and, unless the pixels have moved, the paths that were
// drawn over them. The rest is thumbnails, and settings that no longer apply.
void photoshop_prune(Blob *resources, bool pixels_moved);
