// File names. A function here that returns false has set errno.
#pragma once

#include "base/util.h"

// The path of `name` in the folder of `file`; an absolute `name` stays as it is.
bool path_beside(const char *file, const char *name, char path[PATH_MAX]);

// Writes FOLDER/NAME, with one slash between them.
bool path_join(const char *folder, const char *name, char path[PATH_MAX]);

// What follows the last dot of the file's own name, or NULL. A leading dot does not count.
const char *path_extension(const char *path);

// Follows links in the last component, even to a file that does not exist yet. It stops at a
// descriptor's name, as what that links to may be deleted, or open for appending.
bool path_follow_links(const char *path, char target[PATH_MAX]);

// The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, or -1.
int path_descriptor(const char *path);

// Writes the canonical path, which is the same for all paths to one file, whether or not that file
// exists yet.
bool path_canonical(const char *path, char canonical[PATH_MAX]);

// Returns whether the path is `folder` or lies below it. Both must be canonical.
bool path_is_inside(const char *path, const char *folder);

bool path_make_parents(const char *path);
bool path_is_folder(const char *path);
bool path_is_file(const char *path);

// Returns whether both paths name the same regular file. NULL stands for standard input or output.
bool paths_are_one_file(const char *input, const char *output);

// FNV-1a with a final mix. --shard depends on its values, so they must never change.
uint64_t path_hash(const char *path);
