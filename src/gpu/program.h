// Shader programs, each with the textures that it reads and draws into. All calls need the
// program's context to be entered.
#pragma once

#include "gpu/texture.h"

typedef struct Program Program;

// The texture units of the samplers `tile` and `aside`.
typedef enum { INPUT_TILE, INPUT_ASIDE, INPUT_UNITS } InputUnit;

// Makes the program current, compiling it unless the context still has it. The sources come
// without a #version line. It is valid until the next call.
Program *program_use(Context *context, const char *vertex, const char *fragment, Error *error);

// Why a program did not compile or link. Starts zeroed.
typedef struct {
    bool has_failed;
    bool is_in_vertex;
    int line; // of that source, from 1; or 0
    char message[256];
} CompileFault;

// The same for a source that may well be wrong.
Program *program_try(Context *context, const char *vertex, const char *fragment,
                     CompileFault *fault, Error *error);

// Sets an int, an ivec4, an array of either, or a Table of ivec4, whichever the
// shader declares. A name that the shader does not use is ignored. A Table with a `checksum` that
// the context has seen lately is not sent again.
void program_set(Program *program, const char *name, const int32_t *values, int count,
                 uint64_t checksum);

// Chooses `count` targets of `output`. Call it before any input is bound.
bool program_aim(Program *program, Grid output, int count, Error *error);

// Sends `texels` to a texture of the program's own, and binds that.
void program_upload(Program *program, InputUnit unit, Grid grid, const void *texels);

// Starts drawing.
void program_submit(const Program *program);

// Waits for the draw, and reads the targets back, one after the other. gpu/readback.h does not
// wait.
bool program_collect(Program *program, uint8_t *texels, Error *error);
