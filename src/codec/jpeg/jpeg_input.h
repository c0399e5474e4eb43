// Feeds libjpeg from a Source, and takes no more from it than the image has.
#pragma once

#include "base/blob.h"
#include "base/source.h"
#include "codec/jpeg/jpeg_failure.h"

// A run of equal bytes.
typedef struct {
    uint8_t byte;
    size_t length;
} ByteRun;

typedef struct {
    struct jpeg_source_mgr manager;
    Source *source;
    int spare_ends; // how many end markers it may still make up once the source has ended
    bool has_ended;
    bool records;
    Blob record; // all that libjpeg was given while `records` was set
    Bytes lent;  // the bytes of the source that libjpeg is looking at
    ByteRun run; // the run that ends just before `lent`
} JpegInput;

// The decompressor's error manager must be a JpegFailure. If the source ends too soon, libjpeg is
// left with `has_ended` set and no message.
JpegInput jpeg_input_of(Source *source, bool records);

void jpeg_input_take(j_decompress_ptr codec, uint8_t *data, size_t size);

// The offset in the source of the next byte that libjpeg will read.
uint64_t jpeg_input_position(const JpegInput *input);

// Whether the `count` bytes that libjpeg warns of having skipped before a marker were only padding.
bool jpeg_input_skipped_padding(const JpegInput *input, size_t count);

// Leaves the source after the last byte that libjpeg has used.
void jpeg_input_finish(JpegInput *input);
