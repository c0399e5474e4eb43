#pragma once

#include "base/error.h"

// Returns the source of the scene_light shader for one kind of colour conversion. Release it with
// free().
char *scene_light_glsl(bool to_light, bool in_linear_light, Error *error);
