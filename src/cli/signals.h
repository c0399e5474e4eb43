// How the program ends on a signal.
#pragma once

#include <signal.h>

// The signal settings that this program found at its start, so that a child process can be given
// them back.
typedef struct {
    struct sigaction broken_pipe, file_too_large;
} InheritedSignals;

// Makes a fatal signal remove the temporary files, and makes a write that would raise a signal fail
// instead.
InheritedSignals signals_handle(void);
void signals_restore(const InheritedSignals *inherited);

sigset_t signals_fatal(void);

// Installs a one-shot handler for each fatal signal that is not ignored.
void signals_on_fatal(void (*handler)(int number));

// Removes the temporary files, and ends the process by that signal. A handler may call it.
void signals_die(int number);
