#include "compare/compare.h"

#include "base/ordered_gate.h"
#include "base/workers.h"
#include "compare/judge.h"
#include "compare/report/html.h"
#include "compare/report/junit.h"

typedef struct {
    Suite *suite;
    void (*treat)(Suite *suite, ImagePair *pair, int workers);
    void (*on_done)(void *self); // or NULL
    void *self;
    OrderedGate gate;
    pthread_mutex_t lock;
} Round;

static void *treat_pairs(void *shared) {
    Round *round = shared;
    Suite *suite = round->suite;
    for (size_t i = 0; gates_take(&round->gate, &i);) {
        round->treat(suite, &suite->pairs[i], suite_workers_for(suite, i, suite->count));
        pthread_mutex_lock(&round->lock);
        if (round->on_done)
            round->on_done(round->self);
        pthread_mutex_unlock(&round->lock);
    }
    return NULL;
}

static void treat_all(Round round) {
    round.gate = gates_of(round.suite->count, NULL);
    round.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    workers_run((int)MIN(round.suite->count, (size_t)round.suite->request->workers), treat_pairs,
                &round);
}

// Gathering may have decided already.
static void judge_if_open(Suite *suite, ImagePair *pair, int workers) {
    if (pair->status == STATUS_SAME)
        judge_pair(suite, pair, workers);
}

void compare_judge(Suite *suite, void (*on_judged)(void *self), void *self) {
    treat_all((Round){.suite = suite, .treat = judge_if_open, .on_done = on_judged, .self = self});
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
        treat_all((Round){.suite = suite, .treat = update_golden});
    return write_file(request->junit, write_junit, suite, error);
}
