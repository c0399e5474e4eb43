// Metadata and profiles in a JPEG's application segments.
#pragma once

#include "codec/codec.h"
#include "codec/jpeg/jpeg_failure.h"

enum { MAX_SEGMENT = 65533 };

// The parts of a profile, which may come in any order. Starts zeroed.
typedef struct {
    Blob parts[256];
    int count;
    Blob extension; // the parts of the extended XMP
} JpegSegments;

// Reads the metadata of an APP1, APP2, APP13 or COM segment.
bool jpeg_segment_read(JpegSegments *segments, int marker, Bytes data, const ReadOptions *options,
                       ImageInfo *info, Error *error);

// Whether this is an application segment that neither fragfx nor libjpeg writes.
bool jpeg_segment_is_foreign(int marker, Bytes data);

// Joins the parts into `info` after the last segment. It frees the segments even if it fails.
bool jpeg_segments_join(JpegSegments *segments, ImageInfo *info, Error *error);
void jpeg_segments_free(JpegSegments *segments);

// Writes the profile and the metadata. Call it right after jpeg_start_compress().
bool jpeg_segments_write(j_compress_ptr codec, const ImageInfo *info, Error *error);
