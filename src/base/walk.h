// Visits the files of a directory, or of a whole directory tree.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    bool descends;
    const char *skipped_folder; // a canonical path, or NULL

    // This is called for each file, for each link that does not lead to a folder, and for each
    // folder that cannot be listed. `relative` points into `path`, after the folder that was given.
    bool (*visit)(void *self, const char *path, const char *relative, bool is_folder, Error *error);
    void *self;
    bool visits_folder_links; // links to folders are visited as folders that cannot be listed
} Walk;

// Visits the entries in the byte order of their names. Names that start with a dot are left out.
// Links to folders are not followed, so there can be no loop.
bool walk_folder(const char *folder, const Walk *walk, Error *error);
