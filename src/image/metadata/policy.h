// --metadata: which of an input's metadata goes into the output.
#pragma once

#include "image/metadata/metadata.h"

typedef enum { METADATA_SAFE, METADATA_ALL, METADATA_NONE } MetadataPolicy;

// Leaves what `policy` keeps, brought up to date, and never a copy of the unfiltered picture.
// An orientation that the pixels still need stays under every policy.
bool metadata_apply_policy(Metadata *metadata, MetadataPolicy policy, Changes changes,
                           Error *error);
