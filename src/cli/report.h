// Messages for people.
#pragma once

#include "base/error.h"
#include "base/json_output.h"

#include <stdio.h>

// Standard error under a descriptor of its own, since the usual one is muted while a driver
// starts. The first call must come before any thread starts.
FILE *report_stream(void);

// As escape_for_terminal().
void report_text(FILE *out, const char *text);

// Prints `value` as a line of standard output, and releases it. Returns 0, or the exit code after
// reporting that memory ran out.
int report_json_line(json_t *value);

// One line on standard error. Returns the exit code.
int report_error(const Error *error);

// The same for a warning, from any thread.
void report_warning(const Error *warning);

// Flushes standard output after a command that ended with `status`, which a failure there replaces.
int report_exit_code(int status);
