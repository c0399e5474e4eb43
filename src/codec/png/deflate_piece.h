// Compresses one piece of a deflate stream by itself. Every piece ends on a byte boundary, and
// only the last has a final block, so pieces from different threads can simply be joined.
#pragma once

#include "base/error.h"
#include "base/util.h"

// This level uses ISA-L, for speed. Levels from 1 to 12 use libdeflate, which finds far more
// repeats.
enum { DEFLATE_QUICKEST = 0 };

size_t deflate_piece_bound(size_t size);

// `input` is not empty, and `output` has room for the bound.
bool deflate_piece(Bytes input, int level, bool is_last, uint8_t *output, size_t *size,
                   Error *error);
