// Metadata that could give away what a redaction of the pixels hides.
#pragma once

#include "image/metadata/metadata.h"

typedef enum {
    PRIVATE_LOCATION = 1 << 0,
    PRIVATE_SERIALS = 1 << 1, // and whatever else tells the very camera or its owner
    PRIVATE_COMMENTS = 1 << 2,
    PRIVATE_CHUNKS = 1 << 3, // of a PNG, whose content is unknown
} PrivateKind;

// Sets `kinds` to the set of PrivateKind that the metadata holds.
bool private_data_find(const Metadata *metadata, unsigned *kinds, Error *error);

// Lists `kinds` for a message, as in "a location and comments".
void private_data_name(unsigned kinds, char *text, size_t size);
