// A piece of a deflate stream with Huffman codes alone. What is left of a photograph after
// filtering has few repeats, and not looking for them takes a quarter of the time.
#pragma once

#include "base/util.h"

// As deflate_piece() does, unless that would take more than `most` bytes, which is at most the
// input's size. Returns whether it has.
bool deflate_literals(Bytes input, size_t most, bool is_last, uint8_t *output, size_t *size);
