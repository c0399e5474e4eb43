#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->kind = kind;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_prefix(Error *error, const char *format, ...) {
    // The prefix gets half of the buffer, so that a long file name cannot push the cause out.
    char context[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    Error cause = *error;
    error_set(error, cause.kind, "%s: %s", context, cause.message);
}

void error_from_errno(Error *error, const char *action) {
    error_set(error, ERROR_IMAGE, "%s: %s", action, strerror(errno));
}
