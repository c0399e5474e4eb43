// Messages for people.
#pragma once

#include "base/error.h"

#include <stdio.h>

// Standard error under a descriptor of its own, since the usual one is muted while a driver
// starts. The first call must come before any thread starts.
FILE *report_stream(void);

// Writes `text` with control characters and invalid UTF-8 as escapes, so that a file's name can
// neither break the line nor drive the terminal.
void report_text(FILE *out, const char *text);

// Prints `before` and "NAME":"TEXT", or null. JSON cannot hold invalid UTF-8, which becomes U+FFFD.
void report_json_member(const char *before, const char *name, const char *text);

// One line on standard error. Returns the exit code.
int report_error(const Error *error);
