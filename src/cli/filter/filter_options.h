// The options of the filter command.
#pragma once

#include "cli/arguments.h"
#include "job/job.h"

typedef struct {
    Settings settings;
    char *const *words; // all of them, as typed
    Blob inputs;        // an array of strings, as typed
    Blob lists;         // the same for files that list inputs
    const char *output; // as typed, or NULL
    bool descends;
    bool nul_separated;
    int shard, shards; // from 1; or both 0
    bool skips_done;
    bool is_dry_run;
    bool as_json;
    bool streams;
    DeviceChoice device;
    bool has_device;
    bool verbose;
    atomic_uint heeded_options; // the FormatOption flags of the formats that were written
} FilterCommand;

extern const Option filter_options[];

// Call filter_options_free() even after a failure.
bool filter_options_parse(char *const *words, FilterCommand *command, Error *error);
void filter_options_free(FilterCommand *command);
