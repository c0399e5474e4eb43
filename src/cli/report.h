// Messages for people.
#pragma once

#include "base/error.h"

#include <stdio.h>

// Standard error under a descriptor of its own, since the usual one is muted while a driver
// starts. The first call must come before any thread starts.
FILE *report_stream(void);

// As escape_for_terminal().
void report_text(FILE *out, const char *text);

// As escape_json_member(), on standard output.
void report_json_member(const char *before, const char *name, const char *text);

// One line on standard error. Returns the exit code.
int report_error(const Error *error);

// The same for a warning, from any thread.
void report_warning(const Error *warning);

// Flushes standard output after a command that ended with `status`, which a failure there replaces.
int report_exit_code(int status);
