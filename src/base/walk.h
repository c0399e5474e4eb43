// Lists a folder.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    bool descends;
    const char *skipped_folder; // a canonical path, or NULL

    // For each file, each link but those to folders, and each folder that cannot be listed.
    // `relative` points into `path`, after the folder that was given.
    bool (*visit)(void *self, const char *path, const char *relative, bool is_folder, Error *error);
    void *self;
    bool visits_folder_links; // too, as folders that cannot be listed
} Walk;

// In the byte order of the names. Names that start with a dot are left out. Links to folders are
// not followed, so there can be no loop.
bool walk_folder(const char *folder, const Walk *walk, Error *error);
