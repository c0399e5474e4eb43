// Turns a user's shader, of any dialect and version, into GLSL 3.30 and GLSL ES 3.00.
#pragma once

#include "user_shader/shader.h"

// The prefix of our own names, and of those of the user's that GLSL 3 would not accept.
#define OWN_PREFIX "fragfx_"

enum { MAX_GLSL_NAME = MAX_NAME + sizeof OWN_PREFIX };

typedef struct {
    Blob text;         // without the #version line
    Blob lines;        // an int for each of its lines: the user's line that it came from, or 0
    int appended_line; // the first after the user's text
} Translation;

// Starts zeroed.
typedef struct {
    Translation vertex, fragment;
} ShaderGlsl;

typedef struct {
    bool keeps_alpha;   // else what writes no alpha is opaque
    bool watches_loops; // a second output tells whether llvmpipe has cut its loops short
} ShaderOptions;

// Call shader_glsl_free() even after a failure.
bool shader_glsl_make(const Shader *shader, ShaderOptions options, ShaderGlsl *glsl, Error *error);
void shader_glsl_free(ShaderGlsl *glsl);

// Returns the variable's name in the translated source.
void shader_glsl_name(const Variable *variable, char name[MAX_GLSL_NAME]);

// Sets an ERROR_USAGE that puts a compiler's `message` about a line of the translation in the
// user's own terms.
void shader_glsl_blame(const Shader *shader, const ShaderGlsl *glsl, bool is_in_vertex, int line,
                       const char *message, Error *error);
