// Filters one image into another.
#pragma once

#include "run/settings.h"
#include "run/transfer.h"

// What a member leaves zero is as for a single file.
typedef struct {
    const Settings *settings;
    Engine *engine;     // may be NULL if the chain is empty
    const char *input;  // NULL for standard input
    const char *output; // NULL for standard output
    bool makes_folders;

    int workers;    // if not all of the settings'
    Budget *memory; // shared with jobs that run at the same time
    int rivals;     // how many those are, this one included
    size_t images;  // how many of its kind will be drawn, which may repay a larger shader

    // For a frame of a stream.
    long frame;
    Source *source;
    Sink *sink;
    Trailer *trailer; // gets where the frame's previews lie
} Job;

// `timings` may be NULL.
bool job_run(const Job *job, Timings *timings, Error *error);

const char *job_input_name(const Job *job);
const char *job_output_name(const Job *job);
