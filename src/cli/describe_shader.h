#pragma once

#include "base/error.h"

// Whether it is a file that is meant as a shader, though it may be a faulty one.
bool looks_like_shader(const char *path);

// Its dialect, and its parameters with their ranges and defaults.
bool describe_shader(const char *path, Error *error);
