// Small things that every layer uses.
#pragma once

#include "base/bytes.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h> // MIN and MAX
#include <time.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define KIB ((size_t)1024)
#define MIB (KIB * KIB)

static inline int divide_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

static inline int round_up(int value, int multiple) {
    return divide_up(value, multiple) * multiple;
}

// With the usual 64 KiB, the two ends of a pipe wake each other a hundred times a photograph.
static inline void widen_pipe(int fd) {
    fcntl(fd, F_SETPIPE_SZ, (int)MIB);
}

static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
