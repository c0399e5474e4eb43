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
} OrderedGate;

OrderedGate gates_of(size_t count, Error *error);

// False once there is none left, or an item has failed.
bool gates_take(OrderedGate *gates, size_t *item);

// Waits until all earlier items have left the gate. False if an item has failed.
bool gates_enter(OrderedGate *gates, int gate, size_t item);

// Returns true, for use in a chain of &&.
bool gates_leave(OrderedGate *gates, int gate);

// Stops all. Only the first call reads `error`, so it may follow a gates_enter() that was refused.
void gates_fail(OrderedGate *gates, const Error *error);
