// Keeps track of temporary files, so that the handler of a fatal signal can remove those that have
// a name.
#pragma once

#include <signal.h>

// Between these two calls no signal ends the program, so that a file can be created and then
// renamed or registered as one step.
void temporaries_hold(sigset_t *saved);
void temporaries_release(const sigset_t *saved);

// Registers a file for removal. The path must stay valid until it is unregistered.
void temporaries_add(const char *path);
void temporaries_forget(const char *path);

// Removes all registered files. It is meant for a signal handler, which must then end the program.
void temporaries_remove_all(void);

// Opens a file without a name in $TMPDIR, in /tmp or else in memory. Returns -1 on failure.
int temporaries_open_scratch(void);
