// The named temporary files that a fatal signal must remove.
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
