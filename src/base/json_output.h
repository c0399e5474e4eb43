// Makes and prints the jansson values of the program's JSON output. A function here that returns a
// value returns NULL if memory runs out, which makes json_pack() and json_output_write() fail.
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

// A string, or null if `text` is NULL. JSON cannot hold invalid UTF-8, so each byte of that becomes
// U+FFFD.
json_t *json_output_text(const char *text);

// A number, which is printed without a fraction if it is whole. JSON has no infinity, so a value
// that is not finite becomes null.
json_t *json_output_number(double value);

// Prints `value` on one line, without a line end, and releases it. The text is safe on a terminal
// and inside an HTML script element.
bool json_output_write(FILE *out, json_t *value, Error *error);
