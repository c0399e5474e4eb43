// Prints errors, warnings and results.
#pragma once

#include "base/error.h"
#include "base/json_output.h"

#include <stdio.h>

// Returns a stream on a duplicate of standard error, since descriptor 2 is muted while a driver
// starts. The first call must come before any thread starts.
FILE *report_stream(void);

// Prints untrusted text, escaped by escape_for_terminal().
void report_text(FILE *out, const char *text);

// Prints `value` as a line of standard output, and releases it. Returns 0, or the exit code after
// reporting that memory ran out.
int report_json_line(json_t *value);

// Prints the error as one line on standard error, and returns its exit code.
int report_error(const Error *error);

// Prints a warning as one line on standard error. Any thread may call it.
void report_warning(const Error *warning);

// Flushes standard output after a command that ended with `status`. Returns the exit code, which is
// that of the write error if flushing fails.
int report_exit_code(int status);
