// Metadata and profiles in a JPEG's application segments.
#pragma once

#include "codec/jpeg_failure.h"
#include "image/info.h"

enum { MAX_SEGMENT = 65533 };

// The parts of a profile, which may come in any order. Starts zeroed.
typedef struct {
    Blob parts[256];
    int count;
    Blob extension; // the parts of the extended XMP
} JpegSegments;

// For APP1, APP2, APP13 and COM. Unless `wants_all`, it takes only EXIF and the profile.
bool jpeg_segment_read(JpegSegments *segments, int marker, Bytes data, bool wants_all,
                       ImageInfo *info, Error *error);

// After the last one. It frees the segments even if it fails.
bool jpeg_segments_join(JpegSegments *segments, ImageInfo *info, Error *error);
void jpeg_segments_free(JpegSegments *segments);

// Right after jpeg_start_compress().
bool jpeg_segments_write(j_compress_ptr codec, const ImageInfo *info, Error *error);
