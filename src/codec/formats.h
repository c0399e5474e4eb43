// The functions of each format that the table in format_table.c points to, and helpers that they
// share.
#pragma once

#include "codec/format.h"
#include "image/rectangle.h"

// Checks the image's size against the limit. reader_open() does this after the header, but a reader
// that must read much to open a file may do it sooner.
static inline bool reader_check_size(const ImageInfo *info, const ReadOptions *options,
                                     Error *error) {
    return size_check(info->width, info->height, options->max_pixels, error);
}

static inline int encode_quality(const ImageInfo *info, const EncodeOptions *options) {
    return options->quality                                 ? options->quality
           : options->keeps_quality && info->coding.quality ? info->coding.quality
                                                            : DEFAULT_QUALITY;
}

Reader *png_reader_open(Source *source, const ReadOptions *options, Error *error);
Writer *png_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error);
bool png_remux(Bytes file, const ImageInfo *info, const Extras *extras, Sink *sink, Error *error);

Reader *jpeg_reader_open(Source *source, const ReadOptions *options, Error *error);
Writer *jpeg_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                         Error *error);
bool jpeg_remux(Bytes file, const ImageInfo *info, const Extras *extras, Sink *sink, Error *error);

Reader *webp_reader_open(Source *source, const ReadOptions *options, Error *error);
Writer *webp_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                         Error *error);
bool webp_remux(Bytes file, const ImageInfo *info, const Extras *extras, Sink *sink, Error *error);

Reader *pnm_reader_open(Source *source, const ReadOptions *options, Error *error);
Writer *pnm_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error);
Writer *pbm_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error);
Writer *pam_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error);
