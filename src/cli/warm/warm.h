// `fragfx warm` keeps a pool of server processes whose devices are already started. A filter
// command that runs under it is a client, and hands its job to an idle server.
#pragma once

#include <stdbool.h>

// Has an idle server run a filter command, if there is a pool and it has one. If a signal ends the
// job, this process ends by the same signal.
bool warm_hand_over(char *const *words, int *status);

// Makes this process, which must have no threads, a server of a pool. It closes `ready` once it
// accepts connections, and returns its exit code when it gets SIGTERM.
int warm_serve(const char *pool, int index, int ready);

// A server exits with this code if starting another in its place would not help.
enum { WARM_HOPELESS = 1 };
