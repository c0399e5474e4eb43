// The Interactive Shader Format, version 2: a comment with JSON, and then GLSL.
#pragma once

#include "user_shader/shader.h"

// Whether a comment with ISF's JSON comes before any code.
bool isf_has_header(const GlslFile *file);

// Reads the header's inputs, passes and imports into the shader, and the vertex shader beside the
// file.
bool isf_load(Shader *shader, Step *step, Error *error);
