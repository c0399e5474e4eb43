// The options of the filter command.
#pragma once

#include "cli/arguments.h"
#include "run/job.h"

typedef struct {
    Settings settings;
    const char *input;  // as typed, or NULL
    const char *output; // likewise
    DeviceChoice device;
    bool has_device;
    bool has_metadata;
    bool verbose;
} FilterCommand;

extern const Option filter_options[];

// Call filter_options_free() even after a failure.
bool filter_options_parse(char *const *words, FilterCommand *command, Error *error);
void filter_options_free(FilterCommand *command);
