// A piece of a deflate stream with Huffman codes alone. What is left of a photograph after
// filtering has few repeats, and not looking for them takes a quarter of the time.
#pragma once

#include "base/util.h"

// Compresses a piece as deflate_piece() does, and returns true, unless the result would take more
// than `most` bytes. `most` must not exceed the input's size.
bool deflate_literals(Bytes input, size_t most, bool is_last, uint8_t *output, size_t *size);
