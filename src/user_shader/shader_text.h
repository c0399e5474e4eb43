// What can be learnt from a shader's GLSL without compiling it, as `list` and the planner must.
#pragma once

#include "user_shader/shader.h"

// Adds a variable for each uniform that the text declares and, if `with_varyings`, each varying.
bool shader_text_declare(Shader *shader, const GlslFile *file, bool with_varyings, Error *error);

// Returns false only if an opaque input is sure to give an opaque result. Call it once the values
// are set.
bool shader_text_may_add_alpha(const Shader *shader);
