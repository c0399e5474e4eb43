// Loads a shared library when it is first needed, so that other jobs do not pay for its start.
#pragma once

#include "base/error.h"

#include <pthread.h>

typedef struct {
    const char *name;
    void *pointer; // the address of the function pointer to fill in
} LibraryFunction;

// The entry for a member of `table` that is named as the library's function is.
#define LIBRARY_FUNCTION(table, name)                                                              \
    { #name, &(table).name }

// Set the first three members of a static variable, and leave the rest zero.
typedef struct {
    const char *soname;
    const char *package;              // the Debian package that installs it
    const LibraryFunction *functions; // up to the first NULL name

    pthread_mutex_t lock;
    bool was_tried;
    void *handle;     // NULL unless the library and all of its functions were found
    char reason[256]; // why they were not
} Library;

// Fills in the library's function pointers. Only the first call does any work, and any thread may
// make it; the library then stays loaded. A failure is an ERROR_IMAGE that names the package.
bool library_load(Library *library, Error *error);
