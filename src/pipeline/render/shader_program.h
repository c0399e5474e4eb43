// The program for a user's shader.
#pragma once

#include "backend/egl/program.h"
#include "backend/engine.h"
#include "chain/chain.h"
#include "user_shader/translate.h"

// Returns the options with which the shader is translated for this context.
ShaderOptions shader_options(const Shader *shader, const Context *context, bool keeps_alpha);

// As program_use(), but text that does not compile is an ERROR_USAGE that shows the user's line.
Program *shader_program_use(Context *context, const Shader *shader, const ShaderGlsl *glsl,
                            Error *error);

// Compiles the chain's shaders, so that a faulty one is refused before anything is written.
bool shader_programs_check(const Chain *chain, Engine *engine, Error *error);
