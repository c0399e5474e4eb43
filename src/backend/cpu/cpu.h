// The CPU backend: the shaders of the exact steps as the C compiler built them, with a loop around
// each. Any number of threads may draw at once, each with a Backend of its own.
#pragma once

#include "backend/tile.h"
#include "base/memory.h"

// `scratch` starts zeroed, and is the caller's to free.
Backend cpu_backend(Scratch *scratch);

// Returns the name of the vector instructions in use: the widest that the processor has and
// FRAGFX_VECTORS allows.
const char *cpu_vectors(void);
