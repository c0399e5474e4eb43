#include "run/pipeline.h"

#include "base/workers.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    Stage *stage;
    RowStore output;
    int strips;
    int started;
    int finished;  // without a gap
    bool *is_done; // strips may finish out of order
} Lane;

typedef struct {
    Lane *lanes;
    int count;
    int workers;
    Arena arena;
    pthread_mutex_t lock;
    pthread_cond_t progress;
    int drawing; // strips
    bool failed;
    Error *error;
} Scheduler;

static Span rows_of(const Lane *lane, int strip) {
    int first = strip * lane->stage->strip_rows;
    return (Span){first, MIN(first + lane->stage->strip_rows, lane->stage->height)};
}

static Span input_of(const Lane *lane, int strip) {
    Span rows = rows_of(lane, strip);
    return lane->stage->needs ? lane->stage->needs(lane->stage->self, rows) : rows;
}

static bool is_last(const Scheduler *scheduler, const Lane *lane) {
    return lane == scheduler->lanes + scheduler->count - 1;
}

static int64_t lead_rows(const Stage *stage, int workers) {
    return MAX((int64_t)2 * workers * stage->strip_rows,
               (int64_t)(stage->lead_bytes / stage->row_bytes));
}

// This bounds memory: a stage stays within a few strips of what the next one waits for.
static bool has_room(const Scheduler *scheduler, const Lane *lane) {
    const Lane *next = lane + 1;
    if (is_last(scheduler, lane) || next->started == next->strips)
        return true;
    return rows_of(lane, lane->started).first <
           input_of(next, next->started).end + lead_rows(lane->stage, scheduler->workers);
}

static bool can_start(const Scheduler *scheduler, const Lane *lane) {
    if (lane->started == lane->strips ||
        (lane->stage->concurrency == STAGE_IN_ORDER && lane->started > lane->finished) ||
        (lane->stage->concurrency == STAGE_DRAWS && scheduler->drawing > 0))
        return false;
    const Lane *before = lane == scheduler->lanes ? NULL : lane - 1;
    return (!before ||
            input_of(lane, lane->started).end <= before->finished * before->stage->strip_rows) &&
           has_room(scheduler, lane);
}

// Drawing goes first, because it starts late and cannot be shared out. Then the later stages:
// their input is still in the cache, and finishing it frees memory.
static Lane *pick_lane(const Scheduler *scheduler) {
    Lane *latest = NULL;
    Lane *waiting = NULL;
    for (int i = scheduler->count - 1; i >= 0; i--) {
        Lane *lane = &scheduler->lanes[i];
        const Stage *stage = lane->stage;
        if (!can_start(scheduler, lane))
            continue;
        if (stage->would_wait && stage->would_wait(stage->self))
            waiting = waiting ? waiting : lane;
        else if (stage->concurrency == STAGE_DRAWS)
            return lane;
        else
            latest = latest ? latest : lane;
    }
    return latest ? latest : waiting;
}

static void record_done(Scheduler *scheduler, Lane *lane, int strip, double seconds) {
    lane->stage->seconds += seconds;
    lane->is_done[strip] = true;
    while (lane->finished < lane->strips && lane->is_done[lane->finished])
        lane->finished++;
    if (lane == scheduler->lanes || lane->finished == lane->strips)
        return;
    Lane *before = lane - 1;
    int unneeded = input_of(lane, lane->finished).first / before->stage->strip_rows;
    row_store_release_before(&before->output, MIN(unneeded, before->finished));
}

// Called and returns with the lock held, but works without it.
static bool run_strip(Scheduler *scheduler, Lane *lane, Error *error) {
    const Stage *stage = lane->stage;
    int index = lane->started++;
    Strip strip = {.input = lane == scheduler->lanes ? NULL : &lane[-1].output,
                   .rows = rows_of(lane, index)};
    if (stage->row_bytes > 0) {
        strip.output = row_store_claim(&lane->output, index, &scheduler->arena, error);
        if (!strip.output)
            return false;
    }
    int draws = stage->concurrency == STAGE_DRAWS;
    scheduler->drawing += draws;
    pthread_mutex_unlock(&scheduler->lock);
    double start = clock_seconds();
    bool ok = stage->run(stage->self, &strip, error);
    double seconds = clock_seconds() - start;
    pthread_mutex_lock(&scheduler->lock);
    scheduler->drawing -= draws;
    if (ok)
        record_done(scheduler, lane, index, seconds);
    return ok || (stage->file && FAIL_IN(error, "%s", stage->file));
}

static bool is_over(const Scheduler *scheduler) {
    bool all_started = true;
    for (int i = 0; i < scheduler->count; i++)
        all_started &= scheduler->lanes[i].started == scheduler->lanes[i].strips;
    return all_started || scheduler->failed;
}

static void *work(void *shared) {
    Scheduler *scheduler = shared;
    Error error;
    pthread_mutex_lock(&scheduler->lock);
    while (!is_over(scheduler)) {
        Lane *lane = pick_lane(scheduler);
        if (!lane) {
            pthread_cond_wait(&scheduler->progress, &scheduler->lock);
            continue;
        }
        // Whoever takes a strip wakes one more worker, so that many cores do not wake at once.
        pthread_cond_signal(&scheduler->progress);
        if (!run_strip(scheduler, lane, &error) && !scheduler->failed) {
            scheduler->failed = true;
            *scheduler->error = error;
        }
    }
    pthread_cond_broadcast(&scheduler->progress);
    pthread_mutex_unlock(&scheduler->lock);
    return NULL;
}

static bool init_lane(Lane *lane, Stage *stage, Error *error) {
    *lane = (Lane){.stage = stage, .strips = divide_up(stage->height, stage->strip_rows)};
    lane->is_done = allocate(lane->strips, sizeof *lane->is_done, error);
    return lane->is_done &&
           row_store_init(&lane->output, stage->row_bytes, stage->height, stage->strip_rows, error);
}

bool pipeline_run(Stage *stages, int count, int workers, Error *error) {
    Scheduler scheduler = {
        .count = count,
        .workers = workers,
        .lanes = allocate(count, sizeof(Lane), error),
        .arena.expected = pipeline_memory(stages, count, workers),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .progress = PTHREAD_COND_INITIALIZER,
        .error = error,
    };
    if (!scheduler.lanes)
        return false;
    int most_strips = 0;
    for (int i = 0; i < count && !scheduler.failed; i++) {
        scheduler.failed = !init_lane(&scheduler.lanes[i], &stages[i], error);
        most_strips = MAX(most_strips, scheduler.lanes[i].strips);
    }
    workers_run(MIN(workers, most_strips), work, &scheduler);
    for (int i = 0; i < count; i++) {
        row_store_free(&scheduler.lanes[i].output);
        free(scheduler.lanes[i].is_done);
    }
    arena_free(&scheduler.arena);
    free(scheduler.lanes);
    return !scheduler.failed;
}

size_t pipeline_memory(const Stage *stages, int count, int workers) {
    size_t size = 0;
    for (const Stage *stage = stages; stage < stages + count - 1; stage++) {
        Lane next = {.stage = (Stage *)stage + 1};
        int needed = span_length(input_of(&next, next.stage->height / 2 / next.stage->strip_rows));
        size += stage->row_bytes *
                MIN(needed + stage->strip_rows + lead_rows(stage, workers), stage->height);
    }
    return size;
}
