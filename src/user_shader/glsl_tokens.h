// A user's GLSL as words, numbers and single marks, without its comments. Macros are not expanded.
// The inactive side of an #if is left out; where the driver decides, both sides are there.
#pragma once

#include "base/blob.h"

#include <ctype.h>

// What WebGL defines, whatever the driver does.
#define WEBGL_MACROS                                                                               \
    "GL_ES GL_FRAGMENT_PRECISION_HIGH GL_OES_standard_derivatives GL_EXT_shader_texture_lod"

enum { ALIAS_OF_NOTHING = -1 };

typedef struct {
    const char *text;
    int length;
    int line;      // from 1
    int depth;     // of the braces and parentheses around it, outside directives
    int directive; // the index of the "#" that it belongs to, or -1
    int alias;     // for a macro of one token, the index of that; or ALIAS_OF_NOTHING; else 0
    bool is_macro;
    bool is_uncertain; // under an #if that the driver decides
} Token;

// Starts zeroed.
typedef struct {
    char *path;
    char *text;
    Blob tokens;
    bool ends_in_brackets;
} GlslFile;

void glsl_file_free(GlslFile *file);

static inline int token_count(const GlslFile *file) {
    return (int)BLOB_COUNT(&file->tokens, Token);
}

// Returns a token. Any index will do: beyond the ends there are empty tokens.
Token token_at(const GlslFile *file, int index);

// As token_at(), but a macro that expands to one token gives that token.
Token token_meant(const GlslFile *file, int index);

// Returns whether the token is one of the `words`, which have a space between them.
bool token_is(Token token, const char *words);

bool tokens_are_same(Token a, Token b);

static inline bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

bool token_is_name(Token token);

// Returns whether the token is outside every function, struct and directive.
static inline bool token_is_global(Token token) {
    return token.depth == 0 && token.directive < 0;
}

int tokens_count_of(const GlslFile *file, const char *words);

// Returns the index of the ")" or "}" for the bracket at `index`, or of the end.
int tokens_closing(const GlslFile *file, int index);

// Returns whether the macro whose name is at `index`, in its #define, takes arguments.
bool macro_has_arguments(const GlslFile *file, int index);

// Returns whether the token is a precision qualifier, or a macro for one or for nothing.
bool tokens_is_precision(const GlslFile *file, int index);

// Returns the index of the type that follows the qualifier at `index`.
int tokens_type_after(const GlslFile *file, int index);

// Sets an ERROR_USAGE of "FILE:LINE: message: the line's text". Returns false.
bool glsl_file_fail(const GlslFile *file, int line, const char *message, Error *error);
