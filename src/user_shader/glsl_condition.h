// The truth of an #if, as far as it is the same on every driver.
#pragma once

#include "user_shader/glsl_names.h"

// In this order, MIN is "and" and MAX is "or".
typedef enum { TRUTH_NO, TRUTH_MAYBE, TRUTH_YES } Truth;

static inline Truth truth_not(Truth truth) {
    return (Truth)(TRUTH_YES - truth);
}

// A table of macros has the index of the name in each one's #define, or else one of these.
enum { MACRO_UNDEFINED = 0, MACRO_MAYBE_UNDEFINED = -1 };

// Evaluates the #if, #ifdef, #ifndef or #elif whose "#" is at `index`.
Truth glsl_condition(const GlslFile *file, const GlslNames *macros, int index);
