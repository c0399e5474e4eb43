// What a file says about its picture, apart from colour.
#pragma once

#include "base/blob.h"

// For all of an image's metadata and profile together, after decompression.
#define MAX_METADATA_BYTES (64 * MIB)

typedef struct {
    double x, y;      // 0 if unknown
    bool is_per_inch; // else only their ratio counts
} Density;

// A PNG text chunk, or a JPEG comment under the keyword "Comment".
typedef struct {
    char keyword[80];
    Blob language; // iTXt's language and translated keyword, each with its NUL; else empty
    Blob value;    // UTF-8 if there is a language, else Latin-1
} Text;

// The chunks of a PNG that are neither its picture nor metadata of ours. They are read only for
// --in-place.
typedef struct {
    Blob before_pixels, after_pixels; // whole chunks that are marked as safe to copy
    bool has_unknown;                 // one of those chunks is of an unknown type
    bool are_kept;                    // a picture that is copied keeps the others too
} AncillaryChunks;

// Starts zeroed.
typedef struct {
    Density density;
    Blob exif; // from the TIFF header on
    Blob xmp;
    Blob xmp_extension;    // the second packet that a JPEG may have
    char extension_id[33]; // which the first one names
    Blob photoshop;        // its resources, IPTC among them
    Blob texts;            // an array of Text
    AncillaryChunks chunks;
    size_t bytes_taken;
} Metadata;

// Checks that `size` more bytes stay within MAX_METADATA_BYTES. Call it before allocating them.
bool metadata_has_room(const Metadata *metadata, size_t size, Error *error);

// Appends `bytes` to `blob`, and counts them against the limit.
bool metadata_append(Metadata *metadata, Blob *blob, Bytes bytes, Error *error);

// Sets the EXIF block unless there is one already. It may have JPEG's "Exif" prefix or not.
bool metadata_set_exif(Metadata *metadata, Bytes exif, Error *error);

bool metadata_add_text(Metadata *metadata, const char *keyword, Bytes language, Bytes value,
                       Error *error);

// The text at `index`, or NULL past the last.
const Text *metadata_text(const Metadata *metadata, size_t index);

// What has become of the picture since the metadata was read.
typedef struct {
    int width, height;
    bool sides_swapped;
    bool pixels_moved;
    bool made_srgb;
    bool loses_xmp_extension;
    int orientation;         // above 1 if the pixels were left as stored, and still need it
    bool keeps_extras;       // the picture is the same, and so is all that its XMP points to
    bool needs_exif_density; // the file has no other place for it
} PictureChanges;

void metadata_drop_texts_and_xmp(Metadata *metadata);
void metadata_free(Metadata *metadata);
