// A progress bar with the count, the rate and the time left. It is drawn only if standard error is
// a terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t total;
    size_t ended, worked; // files; those that were skipped took no work
    double began, last_shown;
    bool is_wanted, is_visible;
} Progress;

Progress progress_start(size_t total);
void progress_advance(Progress *progress, bool took_work);

// Clears the bar's line, before other text is printed or at the end. The next advance draws the bar
// again.
void progress_hide(Progress *progress);
