// The two sides of a job under `fragfx warm`.
#pragma once

#include <stdbool.h>

// Has the pool do a filter command, if there is one with a member to spare. If a signal ends the
// job, this process ends by the same.
bool warm_hand_over(char *const *words, int *status);

// Makes this process, which has no threads, a member of a pool. It closes `ready` once it
// can be reached, and returns its exit code when it gets SIGTERM.
int warm_serve(const char *pool, int index, int ready);

// A member's exit code if another in its place would fare no better.
enum { WARM_HOPELESS = 1 };
