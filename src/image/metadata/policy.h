// --metadata: which of an input's metadata goes into the output.
#pragma once

#include "image/metadata/metadata.h"

typedef enum { METADATA_SAFE, METADATA_ALL, METADATA_NONE } MetadataPolicy;

// Removes what `policy` does not keep, and updates the rest for `changes`. No copy of the
// unfiltered picture is ever kept. An orientation that the pixels still need stays under every
// policy.
bool metadata_apply_policy(Metadata *metadata, MetadataPolicy policy, PictureChanges changes,
                           Error *error);
