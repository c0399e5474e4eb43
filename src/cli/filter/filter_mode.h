// Works out from the command line whether it is one image, a stream or a batch, and refuses what
// cannot work before anything starts.
#pragma once

#include "cli/filter/filter_options.h"
#include "job/destination.h"

// With MODE_SKIPPED, --no-clobber leaves nothing to do.
typedef enum { MODE_SINGLE, MODE_STREAM, MODE_BATCH, MODE_SKIPPED } FilterMode;

typedef struct {
    FilterMode mode;
    Destination destination;
    const char *input;     // unless it is a batch; NULL for standard input
    const char *output;    // unless it is a batch; NULL for standard output
    bool output_is_stream; // standard output, a device or a named pipe
    char file[PATH_MAX];   // holds `output`, if that is one file
} FilterTargets;

// Decides the mode. It also sets command->settings.format, if the output's name gives the format.
bool filter_choose_targets(FilterCommand *command, FilterTargets *targets, Error *error);
