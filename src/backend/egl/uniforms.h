// Uniforms of any numeric type, for the program that is in use.
#pragma once

#include "backend/egl/program.h"

enum { MAX_UNIFORM_NUMBERS = 4096 };

bool uniform_is_used(const Program *program, const char *name);

// Fills as many whole scalars, vectors or matrices (by columns) as `count` numbers do. A name that
// the program does not use is ignored.
void uniform_set(const Program *program, const char *name, const double *numbers, int count);
