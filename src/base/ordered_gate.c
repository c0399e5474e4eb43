#include "base/ordered_gate.h"

OrderedGate gates_of(size_t count, Error *error) {
    return (OrderedGate){.count = count,
                         .error = error,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
}

bool gates_take(OrderedGate *gates, size_t *item) {
    pthread_mutex_lock(&gates->lock);
    bool ok = !gates->failed && gates->taken < gates->count;
    *item = gates->taken;
    gates->taken += ok;
    pthread_mutex_unlock(&gates->lock);
    return ok;
}

bool gates_enter(OrderedGate *gates, int gate, size_t item) {
    pthread_mutex_lock(&gates->lock);
    while (!gates->failed && gates->passed[gate] != item)
        pthread_cond_wait(&gates->changed, &gates->lock);
    bool ok = !gates->failed;
    pthread_mutex_unlock(&gates->lock);
    return ok;
}

bool gates_leave(OrderedGate *gates, int gate) {
    pthread_mutex_lock(&gates->lock);
    gates->passed[gate]++;
    pthread_mutex_unlock(&gates->lock);
    pthread_cond_broadcast(&gates->changed);
    return true;
}

void gates_fail(OrderedGate *gates, const Error *error) {
    pthread_mutex_lock(&gates->lock);
    if (!gates->failed)
        *gates->error = *error;
    gates->failed = true;
    pthread_mutex_unlock(&gates->lock);
    pthread_cond_broadcast(&gates->changed);
}
