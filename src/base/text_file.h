#pragma once

#include "base/error.h"

#include <stddef.h>

// A file that a user wrote, without its byte-order mark and with "\n" ending every line.
// Failures are an ERROR_USAGE that names it. Release with free().
char *text_file_read(const char *path, size_t limit, Error *error);
