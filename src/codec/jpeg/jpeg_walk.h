// Splits a JPEG in memory into its segments, which libjpeg does not hand out as they are.
#pragma once

#include "base/bytes.h"

typedef struct {
    int marker;
    Bytes data;  // after the length
    Bytes whole; // from the marker on; for a scan, to the end of its entropy-coded data
} JpegSegment;

enum { JPEG_SOF0 = 0xC0, JPEG_DHT = 0xC4, JPEG_SOF_LAST = 0xCF };
enum { JPEG_SOI = 0xD8, JPEG_SOS = 0xDA, JPEG_DRI = 0xDD };
enum { JPEG_MARKER_BYTES = 2 };

// Takes the next segment from `rest`, past stray bytes. It returns false after taking the end
// marker, and at a segment that is cut short, which it leaves.
bool jpeg_next_segment(Bytes *rest, JpegSegment *segment);
