#pragma once

#include "codec/codec.h"

// Sets `trailer` if the APP2 segment, which starts at `position`, is a multi-picture index.
void jpeg_find_trailer(Bytes segment, uint64_t position, Trailer *trailer);
