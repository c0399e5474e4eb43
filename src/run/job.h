// Filters one file into another.
#pragma once

#include "run/settings.h"
#include "run/transfer.h"

typedef struct {
    const Settings *settings;
    Engine *engine;     // may be NULL if the chain is empty
    const char *input;  // NULL for standard input
    const char *output; // NULL for standard output
} Job;

// `timings` may be NULL.
bool job_run(const Job *job, Timings *timings, Error *error);
