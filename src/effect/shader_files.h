// The files of shaders/, which are built into the program.
#pragma once

// Returns the text of a shader file. `name` has no folder and no extension.
const char *glsl_file(const char *name);
