// Every file that src/effect/catalog.h names, as C. Include it after every other header.
#pragma once

#include "effect/glsl_in_c.h"

#include "step_shaders.h" // CMake writes it: an #include for each file of the steps' folders
