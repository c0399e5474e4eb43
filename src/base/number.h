// Numbers as users type them. The program never sets a locale, so the decimal mark is a point.
#pragma once

#include "base/error.h"

// Reads a finite decimal number or a fraction such as 1/16 from the start of `text`.
// Returns the first character after it, or NULL if there is none.
const char *number_scan(const char *text, double *value);

// Parses all of `text` as a number from `min` to `max`. Anything else is an ERROR_USAGE that gives
// the range.
bool number_parse(const char *text, double min, double max, double *value, Error *error);
bool number_parse_whole(const char *text, double min, double max, double *value, Error *error);
