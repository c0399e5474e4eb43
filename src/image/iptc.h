// IPTC records, and the Photoshop resources that carry them.
#pragma once

#include "base/blob.h"

// The IPTC records among Photoshop's resources, which also hold thumbnails. Empty if none.
Bytes iptc_from_resources(Bytes resources);

// Appends the records to `resources` as a resource of their own.
bool iptc_to_resources(Bytes records, Blob *resources, Error *error);

void iptc_drop_previews(Blob *records);
