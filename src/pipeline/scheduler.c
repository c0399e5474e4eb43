#include "pipeline/scheduler.h"

#include "base/workers.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct StageState {
    Stage *stage;
    RowStore output;
    const struct StageState
        *last_reader; // the last stage that reads this one, or this one if none does
    Span needed[STAGE_INPUTS];
    int strips;
    int started;
    int finished;  // how many strips from the top are all done
    bool *is_done; // strips may finish out of order
} StageState;

typedef struct {
    StageState *states;
    int count;
    int workers;
    Arena arena;
    pthread_mutex_t lock;
    pthread_cond_t progress;
    bool failed;
    Error *error;
} Scheduler;

static Span rows_of(const Stage *stage, int strip) {
    int first = strip * stage->strip_rows;
    return (Span){first, MIN(first + stage->strip_rows, stage->height)};
}

static Span rows_needed(const Stage *stage, int input, Span rows) {
    return stage->needs[input] ? stage->needs[input](stage->self, rows) : rows;
}

static StageState *state_of(const Scheduler *scheduler, const Stage *stage) {
    return stage ? scheduler->states + (stage - scheduler->states[0].stage) : NULL;
}

// Recomputes which input rows the stage waits for, and which it must still keep.
static void update_needs(StageState *state) {
    const Stage *stage = state->stage;
    for (int i = 0; i < STAGE_INPUTS; i++) {
        if (!stage->inputs[i])
            continue;
        Span *needed = &state->needed[i];
        needed->first = state->finished == state->strips
                            ? INT_MAX
                            : rows_needed(stage, i, rows_of(stage, state->finished)).first;
        needed->end = state->started == state->strips
                          ? 0
                          : rows_needed(stage, i, rows_of(stage, state->started)).end;
    }
}

// Returns the span from the first row that any reader must keep to the last row that any reader
// waits for.
static Span rows_wanted(const Scheduler *scheduler, const StageState *state) {
    Span wanted = {INT_MAX, 0};
    for (const StageState *later = state + 1; later <= state->last_reader; later++)
        for (int i = 0; i < STAGE_INPUTS; i++)
            if (state_of(scheduler, later->stage->inputs[i]) == state)
                wanted = span_union(wanted, later->needed[i]);
    return wanted;
}

static int64_t lead_rows(const Stage *stage, int workers) {
    if (stage->has_fixed_lead)
        return stage->fixed_lead_rows;
    return MAX((int64_t)2 * workers * stage->strip_rows,
               (int64_t)(stage->lead_bytes / MAX(stage->row_bytes, 1)));
}

// This bounds memory: a stage stays within a few strips of what its readers wait for. Once they
// are done, as after a crop, it runs to its end, so that a damaged file is still noticed. A stage
// without readers stays near its own oldest unfinished strip, whose input cannot be released yet.
static bool has_room(const Scheduler *scheduler, const StageState *state) {
    Span wanted = state->last_reader == state ? rows_of(state->stage, state->finished)
                                              : rows_wanted(scheduler, state);
    return wanted.first == INT_MAX || rows_of(state->stage, state->started).first <
                                          wanted.end + lead_rows(state->stage, scheduler->workers);
}

static bool can_start(const Scheduler *scheduler, const StageState *state) {
    if (state->started == state->strips ||
        (state->stage->concurrency == STAGE_IN_ORDER && state->started > state->finished))
        return false;
    for (int i = 0; i < STAGE_INPUTS; i++) {
        const StageState *input = state_of(scheduler, state->stage->inputs[i]);
        if (input && state->needed[i].end > input->finished * input->stage->strip_rows)
            return false;
    }
    return has_room(scheduler, state);
}

// EGL goes first, because it starts late and cannot be shared out. Then the later stages:
// their input is still in the cache, and finishing it frees memory.
static StageState *pick_stage(const Scheduler *scheduler) {
    StageState *latest = NULL;
    StageState *waiting = NULL;
    for (int i = scheduler->count - 1; i >= 0; i--) {
        StageState *state = &scheduler->states[i];
        const Stage *stage = state->stage;
        if (!can_start(scheduler, state))
            continue;
        if (stage->would_wait && stage->would_wait(stage->self))
            waiting = waiting ? waiting : state;
        else if (stage->would_wait)
            return state;
        else
            latest = latest ? latest : state;
    }
    return latest ? latest : waiting;
}

static void release_rows(const Scheduler *scheduler, StageState *state) {
    if (state && state->stage->row_bytes > 0)
        row_store_release_before(
            &state->output,
            MIN(rows_wanted(scheduler, state).first / state->stage->strip_rows, state->finished));
}

static void record_done(Scheduler *scheduler, StageState *state, int strip, double seconds) {
    state->stage->seconds += seconds;
    state->is_done[strip] = true;
    while (state->finished < state->strips && state->is_done[state->finished])
        state->finished++;
    update_needs(state);
    release_rows(scheduler, state);
    for (int i = 0; i < STAGE_INPUTS; i++)
        release_rows(scheduler, state_of(scheduler, state->stage->inputs[i]));
}

static const RowStore *store_of(const Scheduler *scheduler, const Stage *stage) {
    return stage ? &state_of(scheduler, stage)->output : NULL;
}

// The lock is held on entry and on return, but is released while the stage runs.
static bool run_strip(Scheduler *scheduler, StageState *state, Error *error) {
    const Stage *stage = state->stage;
    int index = state->started++;
    update_needs(state);
    Strip strip = {store_of(scheduler, stage->inputs[0]), store_of(scheduler, stage->inputs[1]),
                   rows_of(stage, index), NULL};
    if (stage->row_bytes > 0) {
        strip.output = row_store_claim(&state->output, index, &scheduler->arena, error);
        if (!strip.output)
            return false;
    }
    // Whoever takes a strip wakes one more worker if there is work for it, so that many cores do
    // not wake at once.
    if (pick_stage(scheduler))
        pthread_cond_signal(&scheduler->progress);
    pthread_mutex_unlock(&scheduler->lock);
    double start = clock_seconds();
    bool ok = stage->run(stage->self, &strip, error);
    double seconds = clock_seconds() - start;
    pthread_mutex_lock(&scheduler->lock);
    if (ok)
        record_done(scheduler, state, index, seconds);
    return ok || (stage->file && FAIL_IN(error, "%s", stage->file));
}

static bool is_over(const Scheduler *scheduler) {
    bool all_started = true;
    for (int i = 0; i < scheduler->count; i++)
        all_started &= scheduler->states[i].started == scheduler->states[i].strips;
    return all_started || scheduler->failed;
}

static void *work(void *shared) {
    Scheduler *scheduler = shared;
    Error error;
    pthread_mutex_lock(&scheduler->lock);
    while (!is_over(scheduler)) {
        StageState *state = pick_stage(scheduler);
        if (!state) {
            pthread_cond_wait(&scheduler->progress, &scheduler->lock);
            continue;
        }
        if (!run_strip(scheduler, state, &error) && !scheduler->failed) {
            scheduler->failed = true;
            *scheduler->error = error;
        }
    }
    pthread_cond_broadcast(&scheduler->progress);
    pthread_mutex_unlock(&scheduler->lock);
    return NULL;
}

static bool init_state(Scheduler *scheduler, StageState *state, Stage *stage, Error *error) {
    *state = (StageState){.stage = stage,
                          .last_reader = state,
                          .strips = divide_up(stage->height, stage->strip_rows)};
    state->started = state->finished = stage->run ? 0 : state->strips;
    for (int i = 0; i < STAGE_INPUTS; i++)
        if (stage->inputs[i])
            state_of(scheduler, stage->inputs[i])->last_reader = state;
    update_needs(state);
    state->is_done = allocate(state->strips, sizeof *state->is_done, error);
    return state->is_done && row_store_init(&state->output, stage->row_bytes, stage->height,
                                            stage->strip_rows, stage->pixels, error);
}

bool scheduler_run(Stage *stages, int count, int workers, Error *error) {
    Scheduler scheduler = {
        .count = count,
        .workers = workers,
        .states = allocate(count, sizeof(StageState), error),
        .arena.expected = scheduler_memory(stages, count, workers),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .progress = PTHREAD_COND_INITIALIZER,
        .error = error,
    };
    if (!scheduler.states)
        return false;
    int most_strips = 0;
    for (int i = 0; i < count && !scheduler.failed; i++) {
        scheduler.failed = !init_state(&scheduler, &scheduler.states[i], &stages[i], error);
        most_strips = MAX(most_strips, scheduler.states[i].strips);
    }
    workers_run(MIN(workers, most_strips), work, &scheduler);
    for (int i = 0; i < count; i++) {
        row_store_free(&scheduler.states[i].output);
        free(scheduler.states[i].is_done);
    }
    arena_free(&scheduler.arena);
    free(scheduler.states);
    return !scheduler.failed;
}

// Estimates how many rows of `stage` are held for one strip in the middle of `reader`.
static int rows_held(const Stage *stage, const Stage *reader, int input) {
    Span rows = rows_of(reader, reader->height / 2 / reader->strip_rows);
    Span needed = rows_needed(reader, input, rows);
    // A second input is held until the passes between it and the reader have caught up.
    if (input > 0) {
        for (; reader->inputs[0] && reader->inputs[0] > stage; reader = reader->inputs[0])
            rows = rows_needed(reader, 0, rows);
        if (reader->inputs[0] == stage)
            needed = span_union(needed, rows_needed(reader, 0, rows));
    }
    return MAX(span_length(needed), 0);
}

size_t scheduler_memory(const Stage *stages, int count, int workers) {
    size_t size = 0;
    for (const Stage *reader = stages; reader < stages + count; reader++) {
        for (int i = 0; i < STAGE_INPUTS; i++) {
            const Stage *stage = reader->inputs[i];
            if (stage && !stage->pixels)
                size += stage->row_bytes * MIN(rows_held(stage, reader, i) + stage->strip_rows +
                                                   lead_rows(stage, workers),
                                               stage->height);
        }
    }
    return size;
}
