#pragma once

#include "base/error.h"

// shaders/scene_light.glsl, for one way. Release with free().
char *scene_light_glsl(bool to_light, bool in_linear_light, Error *error);
