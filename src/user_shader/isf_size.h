// The WIDTH and HEIGHT of an ISF pass, such as "max(floor($WIDTH * $quality), 8)".
#pragma once

#include "user_shader/shader.h"

// Evaluates the expression for an image of `width` and `height`. The result need not be finite.
bool isf_size_evaluate(const Shader *shader, const char *text, int width, int height, double *value,
                       Error *error);
