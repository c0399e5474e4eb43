// How the program ends on a signal.
#pragma once

#include <signal.h>

// What was changed, for a program that this one starts.
typedef struct {
    struct sigaction broken_pipe, file_too_large;
} Inherited;

// Has a fatal signal remove the temporary files, and a write that would raise one fail instead.
Inherited signals_handle(void);
void signals_restore(const Inherited *inherited);

sigset_t signals_fatal(void);

// For each fatal signal that is not ignored, once.
void signals_on_fatal(void (*handler)(int number));

// Removes the temporary files, and ends the process by that signal. A handler may call it.
void signals_die(int number);
