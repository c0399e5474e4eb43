// The files of a batch. Each costs its name and a few bytes.
#pragma once

#include "base/blob.h"

typedef struct {
    const char *path;
    const char *relative; // the end of `path` that an output folder keeps; it never leads upward
    bool is_folder;       // it is a folder that could not be listed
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

// Adds a file, whose relative path is its bare name, or the images in a folder, whose relative
// paths start below it.
bool inputs_add(Inputs *inputs, const char *path, Scanning scanning, Error *error);

// Adds the paths that are listed in a file, or on standard input if `list` is NULL. Each keeps its
// relative path.
bool inputs_add_listed(Inputs *inputs, const char *list, bool nul_separated, Error *error);

size_t inputs_count(const Inputs *inputs);
Input inputs_get(const Inputs *inputs, size_t index);

// Keeps the inputs whose relative paths hash to `shard`, from 0 to `shards` - 1.
void inputs_keep_shard(Inputs *inputs, int shard, int shards);

void inputs_free(Inputs *inputs);
