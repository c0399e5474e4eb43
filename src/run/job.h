// Filters one file into another.
#pragma once

#include "run/transfer.h"

#define DEFAULT_MAX_PIXELS 1000000000

// What is the same for every file of a command.
typedef struct {
    Chain chain;
    const Format *format; // NULL for the input's
    EncodeOptions encode;
    int depth; // 0 for the input's
    Color background;
    int64_t max_pixels;
    int workers;
} Settings;

typedef struct {
    const Settings *settings;
    Engine *engine;     // may be NULL if the chain is empty
    const char *input;  // NULL for standard input
    const char *output; // NULL for standard output
} Job;

// `timings` may be NULL.
bool job_run(const Job *job, Timings *timings, Error *error);
