// Describes a user's shader for `fragfx list FILE`.
#pragma once

#include "base/error.h"

// Returns whether the path names a file that is meant as a shader, even a faulty one.
bool looks_like_shader(const char *path);

// Prints the shader's dialect, and its parameters with their ranges and defaults.
bool describe_shader(const char *path, Error *error);
