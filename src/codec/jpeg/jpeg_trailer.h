// A JPEG's multi-picture index, which says where the pictures after its own lie.
#pragma once

#include "codec/codec.h"

#define MPF_SIGNATURE LITERAL("MPF\0")

// An entry of the index. The offset counts from the index's header, and is 0 for the first picture.
enum { MPF_ENTRY = 16, MPF_TYPE = 0, MPF_SIZE = 4, MPF_OFFSET = 8 };

// Where the entries lie in `index`, which is an APP2 segment after MPF_SIGNATURE.
Span mpf_entries(Bytes index);

// Sets `trailer` if the APP2 segment, which starts at `position`, is a multi-picture index.
void jpeg_find_trailer(Bytes segment, uint64_t position, Trailer *trailer);
