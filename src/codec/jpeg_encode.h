// libjpeg's compressor, for a whole image or for some of its rows.
#pragma once

#include "codec/codec.h"
#include "codec/jpeg_failure.h"

// Set the members before `codec`, and leave the rest zero.
typedef struct {
    const ImageInfo *info;
    const EncodeOptions *options;
    Span rows;        // only the first have the image's metadata
    int restart_rows; // from one restart marker to the next, or 0
    Sink *sink;
    Blob *blob; // instead of a sink

    struct jpeg_compress_struct codec;
    struct jpeg_destination_mgr output;
    JpegFailure failure;
    uint8_t buffer[128 * KIB];
} JpegEncoder;

// The rows that its blocks cover together.
int jpeg_block_rows(const ImageInfo *info, const EncodeOptions *options);

// Takes its rows in order, and ends the JPEG after the last.
bool jpeg_encode(JpegEncoder *encoder, const RowStore *input, Span rows, Error *error);
void jpeg_encoder_free(JpegEncoder *encoder);
