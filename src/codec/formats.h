// What each format gives to the table in codec.c.
#pragma once

#include "codec/codec.h"

Reader *png_reader_open(Source *source, Error *error);
Writer *png_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error);

Reader *jpeg_reader_open(Source *source, Error *error);
Writer *jpeg_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                         Error *error);

Reader *pnm_reader_open(Source *source, Error *error);
Writer *pnm_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error);
Writer *pam_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error);
