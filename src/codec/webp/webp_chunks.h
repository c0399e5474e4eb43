// Edits of a WebP's RIFF container that libwebp's muxer cannot make: it refuses a truncated file,
// and cannot list unknown chunks.
#pragma once

#include "codec/extras.h"

// Makes a truncated file well-formed. A still keeps the part of its picture that is there, and an
// animation keeps its complete frames.
void webp_close_truncated(Blob *file);

// Leaves only the chunks that the picture is made of, unknown ones being dropped too.
void webp_strip(Blob *file);

// Copies the chunks that other programs have added into `extras`.
bool webp_find_extras(Bytes file, Extras *extras, Error *error);

// Makes the size at the start of `file` count `size` more bytes, which are to follow it.
void webp_extend(uint8_t *file, size_t size);
