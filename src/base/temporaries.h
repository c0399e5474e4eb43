// Temporary files, of which a fatal signal must remove those that have a name.
#pragma once

#include <signal.h>

// Between these a file may be made and renamed or registered without a signal ending the program.
void temporaries_hold(sigset_t *saved);
void temporaries_release(const sigset_t *saved);

// The path must stay valid until it is forgotten.
void temporaries_add(const char *path);
void temporaries_forget(const char *path);

// For a signal handler, which must then end the program.
void temporaries_remove_all(void);

// Opens a file without a name in $TMPDIR, in /tmp or else in memory. Returns -1 on failure.
int temporaries_open_scratch(void);
