// A bar with count, rate and time left, if standard error is a terminal; else nothing.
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

// Clears its line, for other text or for good. The next advance brings it back.
void progress_hide(Progress *progress);
