// Matching what a user typed against the names that we know.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Returns whether two names are equal without regard to case, hyphens or underscores.
bool names_match_loosely(const char *a, const char *b);

// Finds the nearest name to a typo. Set `typed`, offer each known name, then read `best`,
// which stays NULL if none is near.
typedef struct {
    const char *typed;
    const char *best;
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

// Joins a NULL-terminated list.
void names_join(const char *const *names, const char *separator, char *text, size_t size);

// Finds `typed`, in any case, in a NULL-terminated list; else an ERROR_USAGE gives the list.
bool names_choose(const char *const *names, const char *typed, int *index, Error *error);
