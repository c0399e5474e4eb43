// Writes the chunks that come before and after the pixels of a PNG.
#pragma once

#include "base/sink.h"
#include "image/info.h"

// Appends all of a PNG that comes before its pixels. `palette` is empty unless they are indices.
bool png_header_build(const ImageInfo *info, Bytes palette, Blob *header, Error *error);

// Appends only the chunks of colour and metadata, which may follow IHDR at once.
bool png_append_metadata(const ImageInfo *info, Blob *file, Error *error);

// Writes `last_chunks` and IEND.
bool png_finish_file(Sink *sink, Bytes last_chunks, Error *error);

bool png_append_chunk(Blob *file, const char *type, Bytes data, Error *error);
