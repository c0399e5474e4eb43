// Reads the text files that users write, such as presets, kernels and shaders.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Returns the file's text without a byte-order mark, and with "\n" ending every line. A failure is
// an ERROR_USAGE that names the file. Release the text with free().
char *text_file_read(const char *path, size_t limit, Error *error);
