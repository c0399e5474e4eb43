#pragma once

#include "base/error.h"

// A small file that a user wrote, without its byte-order mark and with "\n" ending every line.
// Failures are an ERROR_USAGE that names it. Release with free().
char *text_file_read(const char *path, Error *error);
