// Threads for the cores that this process may use.
#pragma once

enum { MAX_WORKERS = 256 };

// Returns how many cores may be used: the smaller of the affinity mask's count and the cgroup's CPU
// quota.
int workers_allowed(void);

// Calls `work` on up to `count` threads, the caller's among them, and waits for all of them.
// The work must get done however few could be started.
void workers_run(int count, void *(*work)(void *), void *shared);
