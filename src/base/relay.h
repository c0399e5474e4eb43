// Hands numbered items to threads, and lets them through gates one at a time and in order. What
// a thread does between gates runs in parallel.
#pragma once

#include "base/error.h"

#include <pthread.h>
#include <stddef.h>

enum { RELAY_GATES = 3 };

typedef struct {
    size_t count, taken;
    size_t passed[RELAY_GATES];
    bool failed;
    Error *error; // receives the first failure
    pthread_mutex_t lock;
    pthread_cond_t changed;
} Relay;

Relay relay_of(size_t count, Error *error);

// False once there is none left, or an item has failed.
bool relay_take(Relay *relay, size_t *item);

// Waits until all earlier items have left the gate. False if an item has failed.
bool relay_enter(Relay *relay, int gate, size_t item);

// Returns true, for use in a chain of &&.
bool relay_leave(Relay *relay, int gate);

// Stops all. Only the first call reads `error`, so it may follow a relay_enter() that was refused.
void relay_fail(Relay *relay, const Error *error);
