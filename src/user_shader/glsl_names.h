// A map from GLSL names to integers.
#pragma once

#include "user_shader/glsl_tokens.h"

// Starts zeroed. The names' text must outlive it.
typedef struct {
    void *tree;
} GlslNames;

bool glsl_names_set(GlslNames *names, Token name, int number, Error *error);

// Returns 0 for a name that was never set.
int glsl_names_get(const GlslNames *names, Token name);

void glsl_names_free(GlslNames *names);
