// Assembles the files of shaders/ into the source of a pass.
#pragma once

#include "plan/tiling.h"

const char *glsl_file(const char *name);

// The fragment shader, without the #version line, which depends on the context.
// Unless `translucent`, it takes every input pixel to be opaque. Release with free().
char *glsl_assemble(const Pass *pass, const Tiling *tiling, bool translucent, Error *error);

// What a uniform of the pass's effect number `effect` is called in that source.
void glsl_uniform_name(int effect, const Uniform *uniform, char *name, size_t size);
