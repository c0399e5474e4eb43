// WebGL starts every variable at zero, and shaders rely on it. Other drivers leave what was there.
#pragma once

#include "user_shader/glsl_tokens.h"

// Text to put after a token. Each "@" in it stands for the next of the `names`, which are tokens.
typedef struct {
    int after;
    const char *text;
    int names[3];
} Insertion;

// Adds what zeroes the file's variables to an array of Insertion, in the order of the text. Global
// arrays and structs are zeroed by the macro FRAGFX_ZERO_GLOBALS, which main() has to use.
bool glsl_zeroing_find(const GlslFile *file, Blob *insertions, Error *error);
