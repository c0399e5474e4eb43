#include "base/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static bool find_functions(void *handle, const LibraryFunction *functions) {
    for (; functions->name; functions++) {
        void *address = dlsym(handle, functions->name);
        if (!address)
            return false;
        memcpy(functions->pointer, (const void *)&address, sizeof address);
    }
    return true;
}

static void open_library(Library *library) {
    void *handle = dlopen(library->soname, RTLD_LAZY | RTLD_LOCAL);
    if (handle && find_functions(handle, library->functions)) {
        library->handle = handle;
        return;
    }
    snprintf(library->reason, sizeof library->reason, "%s", dlerror());
    if (handle)
        dlclose(handle);
}

bool library_load(Library *library, Error *error) {
    pthread_mutex_lock(&library->lock);
    if (!library->was_tried)
        open_library(library);
    library->was_tried = true;
    pthread_mutex_unlock(&library->lock);
    return library->handle ||
           FAIL(error, ERROR_IMAGE, "it needs %s; install the Debian package %s (%s)",
                library->soname, library->package, library->reason);
}
