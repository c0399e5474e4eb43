// Shader programs, each with the textures that it reads and draws into. All calls need the
// program's context to be entered.
#pragma once

#include "gpu/device.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Program Program;

// Texels of 1, 2 or 4 unsigned 32-bit words, in rows without gaps.
typedef struct {
    int width, height;
    int words;
} Grid;

static inline size_t grid_row_bytes(Grid grid) {
    return (size_t)grid.width * grid.words * sizeof(uint32_t);
}

// Makes the program current, compiling it unless the context still has it. The sources come
// without a #version line. It is valid until the next call.
Program *program_use(Context *context, const char *vertex, const char *fragment, Error *error);

// Sets an int, an ivec4, an array of either, or a Table of ivec4, whichever the
// shader declares. A name that the shader does not use is ignored. A Table with a `checksum` that
// the context has seen lately is not sent again.
void program_set(Program *program, const char *name, const int32_t *values, int count,
                 uint64_t checksum);

// Uploads `texels` for the sampler `tile`, and starts drawing into `targets` grids of `output`.
bool program_submit(Program *program, Grid input, const void *texels, Grid output, int targets,
                    Error *error);

// Waits for the draw, and reads the targets back, one after the other.
bool program_collect(Program *program, uint8_t *texels, Error *error);
