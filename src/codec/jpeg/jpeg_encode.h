// libjpeg's compressor, for a whole image or for some of its rows.
#pragma once

#include "codec/codec.h"
#include "codec/jpeg/jpeg_failure.h"

// Set the members before `codec`, and leave the rest zero.
typedef struct {
    const ImageInfo *info;
    const EncodeOptions *options;
    Span rows;        // the metadata is written only if these start at row 0
    int restart_rows; // from one restart marker to the next, or 0
    Sink *sink;
    Blob *blob; // instead of a sink

    struct jpeg_compress_struct codec;
    struct jpeg_destination_mgr output;
    JpegFailure failure;
    uint8_t buffer[128 * KIB];
} JpegEncoder;

// The height in pixels of one row of MCUs.
int jpeg_block_rows(const ImageInfo *info, const EncodeOptions *options);

bool jpeg_is_progressive(const ImageInfo *info, const EncodeOptions *options);

// Appends what a JPEG has before its tables: the start marker, JFIF if wanted, and the metadata.
bool jpeg_encode_header(const ImageInfo *info, bool wants_jfif, Blob *header, Error *error);

// Creates `codec` for callers that call libjpeg themselves, under JPEG_CATCH. Only `sink` or `blob`
// must be set.
void jpeg_encoder_create(JpegEncoder *encoder);

// Compresses `rows`, which must come in order, and ends the JPEG after the encoder's last row.
bool jpeg_encode(JpegEncoder *encoder, const RowStore *input, Span rows, Error *error);
void jpeg_encoder_free(JpegEncoder *encoder);
