// Filters many files concurrently, with one engine.
#pragma once

#include "job/destination.h"
#include "job/job.h"

typedef enum { FILE_DONE, FILE_SKIPPED, FILE_PLANNED, FILE_FAILED } FileStatus;

typedef struct {
    const char *input;
    const char *output; // of numbered frames, the first; NULL if it has no possible name
    FileStatus status;
    const Error *error; // if it failed
} FileResult;

typedef struct {
    const Settings *settings;
    Engine *engine;
    const Inputs *inputs;
    Destination destination;
    uint64_t fingerprint; // of the command
    bool skips_done;
    bool is_dry_run;

    // Called for each file when it is finished, from any thread, but one call at a time.
    void (*report)(void *self, const FileResult *result);
    void *self;
} Batch;

// A file that cannot be read or written is reported, and the rest go on. Any other failure would
// be the same for every file, so it ends the batch.
bool batch_run(const Batch *batch, Timings *timings, Error *error);
