// The name=value pairs of --shader.
#pragma once

#include "user_shader/shader.h"

// Sets the parameters that the step names, chooses the sampler for the step's input, and adds a
// warning for each variable that is used and has no value.
bool shader_take_values(Shader *shader, Step *step, const char *beside, Error *error);
