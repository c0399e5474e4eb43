// Failures travel up as values; only cli/ prints them.
#pragma once

#include <stdbool.h>

// The values are the program's exit codes.
typedef enum { ERROR_NONE = 0, ERROR_USAGE = 2, ERROR_IMAGE = 3, ERROR_DEVICE = 4 } ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[2048];
} Error;

void error_set(Error *error, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Puts "CONTEXT: " before the message.
void error_prefix(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Sets an ERROR_IMAGE of "ACTION: " and the text of errno.
void error_from_errno(Error *error, const char *action);

// These macros call the functions above and evaluate to false, for `return FAIL(...)`.
#define FAIL(error, kind, ...) (error_set(error, kind, __VA_ARGS__), false)
#define FAIL_IN(error, ...) (error_prefix(error, __VA_ARGS__), false)
#define FAIL_ERRNO(error, action) (error_from_errno(error, action), false)
#define REFUSE(error, ...) FAIL(error, ERROR_USAGE, __VA_ARGS__)
