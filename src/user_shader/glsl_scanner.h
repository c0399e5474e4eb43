// Reads a GLSL file into tokens, following its #if and #define directives.
#pragma once

#include "user_shader/glsl_tokens.h"

// Call glsl_file_free() even after a failure.
bool glsl_file_read(GlslFile *file, const char *path, Error *error);
