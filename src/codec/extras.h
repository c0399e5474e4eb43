// What a file holds beside its picture and its metadata, and would lose by being written again.
#pragma once

#include "image/metadata/metadata.h"

typedef enum {
    EXTRA_VIDEO = 1 << 0,
    EXTRA_SECOND_PICTURE = 1 << 1,
    EXTRA_GAIN_MAP = 1 << 2,
    EXTRA_DEPTH_MAP = 1 << 3,
    EXTRA_SOUND = 1 << 4,
    EXTRA_UNKNOWN_DATA = 1 << 5,
    EXTRA_FURTHER_IMAGES = 1 << 6, // that follow as in a stream, and belong to no index
    EXTRA_CMYK = 1 << 7,
    EXTRA_LOSSLESS_CODING = 1 << 8,
    EXTRA_HIDDEN_STILL = 1 << 9, // an APNG's picture for viewers without animation
    EXTRA_CHUNKS = 1 << 10,      // of a PNG or a WebP, that are not among its metadata
} ExtraKind;

// Starts zeroed. The blobs hold the bytes as they were in the file.
typedef struct {
    unsigned kinds;            // a set of ExtraKind
    Blob segments;             // the segments or chunks that the format's `remux` puts back
    Blob trailer;              // all that follows a JPEG's picture
    bool knows_trailer;        // else what follows the picture shows only after its pixels
    uint32_t index_to_trailer; // bytes from the multi-picture index's header to the trailer, or 0
    char chunk_types[32];      // the first few of EXTRA_CHUNKS, parted by spaces
} Extras;

// Adds to `kinds` the extras that are embedded in the XMP itself.
bool extras_find_in_xmp(const Metadata *metadata, unsigned *kinds, Error *error);

// Classifies the bytes that follow a picture, when they are not an image.
ExtraKind extras_kind_of_data(Bytes data);

// Adds EXTRA_CHUNKS, and the chunk's type to those that are named.
void extras_note_chunk(Extras *extras, const uint8_t type[4]);

// Lists `kinds` for a message, as in "a video and a gain map".
void extras_name(const Extras *extras, unsigned kinds, char *text, size_t size);

void extras_free(Extras *extras);
