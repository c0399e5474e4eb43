// How long each kind of stage worked, on all threads together.
#pragma once

#include <string.h>

enum { MAX_TIMINGS = 8 };

// Starts zeroed.
typedef struct {
    struct {
        const char *name;
        double seconds;
    } stages[MAX_TIMINGS];
    int count;
} Timings;

static inline void timings_add(Timings *timings, const char *name, double seconds) {
    int i = 0;
    while (i < timings->count && strcmp(timings->stages[i].name, name) != 0)
        i++;
    if (i == MAX_TIMINGS)
        return;
    timings->count += i == timings->count;
    timings->stages[i].name = name;
    timings->stages[i].seconds += seconds;
}
