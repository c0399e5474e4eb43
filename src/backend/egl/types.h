// The types that this folder shares with its callers. internal.h defines the opaque ones.
#pragma once

#include <stdbool.h>

typedef struct {
    int index;
    char renderer[128];
    char version[128];
    bool is_software;
    bool is_gles;
    int max_texture_side;
    bool draws_floats, filters_floats; // which OpenGL ES needs for more than 8 bits
} DeviceInfo;

typedef struct Context Context;
typedef struct Program Program; // belongs to a context
