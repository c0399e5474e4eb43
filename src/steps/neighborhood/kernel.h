// Convolution kernels: built in, from a file, or typed as numbers.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { MAX_KERNEL_SIDE = 31, MAX_KERNEL_TAPS = MAX_KERNEL_SIDE * MAX_KERNEL_SIDE };

typedef struct {
    int width, height;               // odd
    double weights[MAX_KERNEL_TAPS]; // by rows, from the top left
    uint64_t files_fingerprint;      // of its file, or 0
    bool is_unknown;                 // after a failure: the source is no name, file or numbers
} Kernel;

// Loads the kernel that `source` gives: a built-in name, else a file in the folder of the file
// `beside`, else numbers. Every failure is an ERROR_USAGE.
bool kernel_load(const char *source, const char *beside, Kernel *kernel, Error *error);

// Parses a kernel's text. `file` names it in messages, and is NULL for numbers from the command
// line.
bool kernel_parse(const char *text, const char *file, Kernel *kernel, Error *error);

// Returns the kernel's sum, or 1 where that is not above 0.
double kernel_default_divisor(const Kernel *kernel);
