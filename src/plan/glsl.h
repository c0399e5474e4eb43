// Assembles the files of shaders/ into the source of a pass.
#pragma once

#include "plan/tiling.h"

const char *glsl_file(const char *name);

// What a tile's input is like. Each has code of its own, which gives the same pixels.
typedef enum { INPUT_OPAQUE, INPUT_TRANSLUCENT, INPUT_OUT_OF_SIGHT, INPUT_KINDS } InputKind;

// The fragment shader, without the #version line, which depends on the context. Release with
// free().
char *glsl_assemble(const Pass *pass, const Tiling *tiling, InputKind input, Error *error);

// What a uniform of the pass's effect number `effect` is called in that source.
void glsl_uniform_name(int effect, const Uniform *uniform, char *name, size_t size);
