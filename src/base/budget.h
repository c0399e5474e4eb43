// A limit on the memory that concurrent jobs use together. A job waits until its share is free.
#pragma once

#include "base/util.h"

#include <pthread.h>

// The default limit has room for a 24-megapixel portrait photograph on every core.
#define MEMORY_PER_WORKER (96 * MIB)

typedef struct {
    size_t limit;
    size_t taken;
    unsigned long next_ticket, now_serving;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} Budget;

Budget budget_of(size_t limit);

// Waits until `size` bytes are free; requests are served in order of arrival. A request above the
// limit is granted once no other is held.
void budget_take(Budget *budget, size_t size);
void budget_return(Budget *budget, size_t size);
