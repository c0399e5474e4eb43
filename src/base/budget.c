#include "base/budget.h"

Budget budget_of(size_t limit) {
    return (Budget){
        .limit = limit, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
}

void budget_take(Budget *budget, size_t size) {
    pthread_mutex_lock(&budget->lock);
    unsigned long ticket = budget->next_ticket++;
    while (ticket != budget->now_serving ||
           (budget->taken > 0 && budget->taken + size > budget->limit))
        pthread_cond_wait(&budget->changed, &budget->lock);
    budget->taken += size;
    budget->now_serving++;
    pthread_cond_broadcast(&budget->changed);
    pthread_mutex_unlock(&budget->lock);
}

void budget_return(Budget *budget, size_t size) {
    pthread_mutex_lock(&budget->lock);
    budget->taken -= size;
    pthread_cond_broadcast(&budget->changed);
    pthread_mutex_unlock(&budget->lock);
}
