#include "compare/compare.h"

#include "base/workers.h"
#include "compare/judge.h"
#include "compare/report/html.h"
#include "compare/report/junit.h"

#include <stdatomic.h>

// Applies one function to every pair of a suite, on several threads.
typedef struct {
    Suite *suite;
    void (*visit)(Suite *suite, ImagePair *pair, int workers);
    void (*on_done)(void *self); // or NULL
    void *self;
    atomic_size_t next; // the index of the first pair that no thread has taken
    pthread_mutex_t lock;
} PairLoop;

static void *visit_pairs(void *shared) {
    PairLoop *loop = shared;
    Suite *suite = loop->suite;
    for (size_t i = loop->next++; i < suite->count; i = loop->next++) {
        loop->visit(suite, &suite->pairs[i], suite_workers_for(suite, i, suite->count));
        pthread_mutex_lock(&loop->lock);
        if (loop->on_done)
            loop->on_done(loop->self);
        pthread_mutex_unlock(&loop->lock);
    }
    return NULL;
}

static void for_each_pair(PairLoop *loop) {
    loop->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    workers_run((int)MIN(loop->suite->count, (size_t)loop->suite->request->workers), visit_pairs,
                loop);
}

// suite_gather() has already given some pairs their status.
static void judge_if_undecided(Suite *suite, ImagePair *pair, int workers) {
    if (pair->status == STATUS_SAME)
        judge_pair(suite, pair, workers);
}

void compare_judge(Suite *suite, void (*on_judged)(void *self), void *self) {
    for_each_pair(&(PairLoop){
        .suite = suite, .visit = judge_if_undecided, .on_done = on_judged, .self = self});
}

// A golden that cannot be read stays: it may be no image at all, named by mistake.
static void update_golden(Suite *suite, ImagePair *pair, int workers) {
    (void)workers;
    if (!pair_fails(pair) || pair->status == STATUS_MISSING || pair->status == STATUS_ERROR)
        return;
    Error error;
    Source *source = suite_open_file(suite, pair, ACTUAL, &error);
    Sink *sink = source ? sink_open_with_folders(pair->paths[GOLDEN], &error) : NULL;
    pair->is_updated = source && ((sink && sink_copy(sink, source, &error) &&
                                   sink_commit(sink, pair->is_present[GOLDEN], &error)) ||
                                  FAIL_IN(&error, "%s", pair->paths[GOLDEN]));
    sink_close(sink);
    suite_close_file(suite, source);
    if (!pair->is_updated)
        pair_set_error(pair, &error);
}

static bool write_junit(FILE *out, Suite *suite, Error *error) {
    (void)error;
    junit_write(out, suite);
    return true;
}

static bool write_file(const char *path, bool (*write)(FILE *out, Suite *suite, Error *error),
                       Suite *suite, Error *error) {
    if (!path)
        return true;
    Sink *sink = sink_open_with_folders(path, error);
    bool ok = sink && write(sink_stream(sink), suite, error) && sink_commit(sink, false, error);
    sink_close(sink);
    return ok || FAIL_IN(error, "%s", path);
}

bool compare_conclude(Suite *suite, Error *error) {
    const Request *request = suite->request;
    if (!write_file(request->report, html_write, suite, error))
        return false;
    if (request->updates)
        for_each_pair(&(PairLoop){.suite = suite, .visit = update_golden});
    return write_file(request->junit, write_junit, suite, error);
}
