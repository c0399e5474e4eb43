// Bytes of memory that threads share.
#pragma once

#include "base/util.h"

#include <pthread.h>

// Room for a 24-megapixel portrait photograph on every core.
#define MEMORY_PER_WORKER (96 * MIB)

typedef struct {
    size_t limit;
    size_t taken;
    unsigned long next_ticket, now_serving;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} Budget;

Budget budget_of(size_t limit);

// Waits, in turn, until there is room. More than the limit is granted once nothing else is.
void budget_take(Budget *budget, size_t size);
void budget_return(Budget *budget, size_t size);
