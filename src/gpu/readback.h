// Two buffers that a GPU fills with results by itself, while the next tile is being sent. All calls
// need the context to be entered.
#pragma once

#include "gpu/program.h"

// Starts reading what the program draws into buffer 0 or 1, which gets `size` bytes.
bool readback_start(Context *context, Program *program, int buffer, size_t size, Error *error);

// Waits for that. The texels are valid until readback_end().
const uint8_t *readback_wait(Context *context, int buffer, size_t size, Error *error);
bool readback_end(Context *context, Error *error);
