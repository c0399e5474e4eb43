// Follows #if and #define while a file is read.
#pragma once

#include "user_shader/glsl_condition.h"

// Starts zeroed.
typedef struct {
    GlslNames macros;
    Blob branches; // one for each #if that is open
} Directives;

// Whether the compiler will see what comes next.
Truth directives_are_active(const Directives *directives);

// Applies the directive that the file so far ends with, whose "#" is at `index`. A directive in an
// inactive branch is removed from the file.
bool directives_take(Directives *directives, GlslFile *file, int index, Error *error);

// Sets what the macros so far say about the token that is to be added to the file.
void directives_explain(const Directives *directives, const GlslFile *file, Token *token);

void directives_free(Directives *directives);
