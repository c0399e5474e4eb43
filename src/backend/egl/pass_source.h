// Assembles the files of shaders/ into the fragment shader of a pass.
#pragma once

#include "plan/pass.h"

// Returns the source without the #version line, which depends on the context. Effect number N of
// the pass has the member uniformsN of the block EffectBlock, and the uniforms tableN, regionN and
// rectanglesN. Release it with free().
char *pass_source(const Pass *pass, Variant variant, Error *error);
