// The files of a batch. Each costs its name and a few bytes.
#pragma once

#include "base/blob.h"

typedef struct {
    const char *path;
    const char *relative; // the end of `path` that an output folder keeps; it never leads upward
    bool is_folder;       // one that could not be listed
} Input;

// Starts zeroed.
typedef struct {
    Blob names;
    Blob entries;
} Inputs;

typedef struct {
    bool descends;
    const char *skipped_folder; // a canonical path, or NULL
} Scanning;

// A file keeps only its name; a folder gives its images, with their paths below it.
bool inputs_add(Inputs *inputs, const char *path, Scanning scanning, Error *error);

// From a file of paths, or from standard input if `list` is NULL. Each keeps its relative path.
bool inputs_add_listed(Inputs *inputs, const char *list, bool nul_separated, Error *error);

size_t inputs_count(const Inputs *inputs);
Input inputs_get(const Inputs *inputs, size_t index);

// Keeps those whose relative paths hash to `shard`, from 0 to `shards` - 1.
void inputs_keep_shard(Inputs *inputs, int shard, int shards);

void inputs_free(Inputs *inputs);
