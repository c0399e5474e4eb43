// Shader programs. All calls need the program's context to be entered.
#pragma once

#include "backend/egl/context.h"

// Makes the program current, compiling it unless the context still has it. The sources come
// without a #version line. It is valid until the next call.
Program *program_use(Context *context, const char *vertex, const char *fragment, Error *error);

// Why a program did not compile or link. Starts zeroed.
typedef struct {
    bool has_failed;
    bool is_in_vertex;
    int line; // of that source, from 1; or 0
    char message[256];
} CompileFault;

// As program_use(), for a source that may well be wrong: `fault` then says where and why.
Program *program_try(Context *context, const char *vertex, const char *fragment,
                     CompileFault *fault, Error *error);
