// A user's GLSL as words, numbers and single marks, without its comments. It is not preprocessed,
// so both sides of an #if are there.
#pragma once

#include "base/blob.h"

typedef struct {
    const char *text;
    int length;
    int line;      // from 1
    int depth;     // of the braces and parentheses around it, outside directives
    int directive; // the index of the "#" that it belongs to, or -1
} Token;

// Starts zeroed.
typedef struct {
    char *path;
    char *text;
    Blob tokens;
} GlslFile;

// Call glsl_file_free() even after a failure.
bool glsl_file_read(GlslFile *file, const char *path, Error *error);
void glsl_file_free(GlslFile *file);

static inline int token_count(const GlslFile *file) {
    return (int)BLOB_COUNT(&file->tokens, Token);
}

// Any index will do: beyond the ends there are empty tokens.
Token token_at(const GlslFile *file, int index);

// Whether it is one of the `words`, which have a space between them.
bool token_is(Token token, const char *words);

bool token_is_name(Token token);

// Whether it is outside every function, struct and directive.
static inline bool token_is_global(Token token) {
    return token.depth == 0 && token.directive < 0;
}

int tokens_count_of(const GlslFile *file, const char *words);

// The index of the ")" or "}" for the bracket at `index`, or the end.
int tokens_closing(const GlslFile *file, int index);

// The index of the type that follows the qualifier at `index`.
int tokens_type_after(const GlslFile *file, int index);

// Sets an ERROR_USAGE of "FILE:LINE: message: the line's text". Returns false.
bool glsl_file_fail(const GlslFile *file, int line, const char *message, Error *error);
