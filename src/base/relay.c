#include "base/relay.h"

Relay relay_of(size_t count, Error *error) {
    return (Relay){.count = count,
                   .error = error,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER};
}

bool relay_take(Relay *relay, size_t *item) {
    pthread_mutex_lock(&relay->lock);
    bool ok = !relay->failed && relay->taken < relay->count;
    *item = relay->taken;
    relay->taken += ok;
    pthread_mutex_unlock(&relay->lock);
    return ok;
}

bool relay_enter(Relay *relay, int gate, size_t item) {
    pthread_mutex_lock(&relay->lock);
    while (!relay->failed && relay->passed[gate] != item)
        pthread_cond_wait(&relay->changed, &relay->lock);
    bool ok = !relay->failed;
    pthread_mutex_unlock(&relay->lock);
    return ok;
}

bool relay_leave(Relay *relay, int gate) {
    pthread_mutex_lock(&relay->lock);
    relay->passed[gate]++;
    pthread_mutex_unlock(&relay->lock);
    pthread_cond_broadcast(&relay->changed);
    return true;
}

void relay_fail(Relay *relay, const Error *error) {
    pthread_mutex_lock(&relay->lock);
    if (!relay->failed)
        *relay->error = *error;
    relay->failed = true;
    pthread_mutex_unlock(&relay->lock);
    pthread_cond_broadcast(&relay->changed);
}
