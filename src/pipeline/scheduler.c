#include "pipeline/scheduler.h"

#include "base/workers.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct Lane {
    Stage *stage;
    RowStore output;
    const struct Lane *last_reader; // or itself
    Span needed[STAGE_INPUTS];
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

static Lane *lane_of(const Scheduler *scheduler, const Stage *stage) {
    return stage ? scheduler->lanes + (stage - scheduler->lanes[0].stage) : NULL;
}

// Works out anew what the lane waits for, and what it still holds on to.
static void update_needs(Lane *lane) {
    const Stage *stage = lane->stage;
    for (int i = 0; i < STAGE_INPUTS; i++) {
        if (!stage->inputs[i])
            continue;
        Span *needed = &lane->needed[i];
        needed->first = lane->finished == lane->strips
                            ? INT_MAX
                            : rows_needed(stage, i, rows_of(stage, lane->finished)).first;
        needed->end = lane->started == lane->strips
                          ? 0
                          : rows_needed(stage, i, rows_of(stage, lane->started)).end;
    }
}

// From the first row that any later stage holds on to, to the last that any waits for.
static Span rows_wanted(const Scheduler *scheduler, const Lane *lane) {
    Span wanted = {INT_MAX, 0};
    for (const Lane *later = lane + 1; later <= lane->last_reader; later++)
        for (int i = 0; i < STAGE_INPUTS; i++)
            if (lane_of(scheduler, later->stage->inputs[i]) == lane)
                wanted = span_union(wanted, later->needed[i]);
    return wanted;
}

static int64_t lead_rows(const Stage *stage, int workers) {
    return MAX((int64_t)2 * workers * stage->strip_rows,
               (int64_t)(stage->lead_bytes / MAX(stage->row_bytes, 1)));
}

// This bounds memory: a stage stays within a few strips of what later ones wait for. Once they
// are done, as after a crop, it runs to its end, so that a damaged file is still noticed.
static bool has_room(const Scheduler *scheduler, const Lane *lane) {
    Span wanted = rows_wanted(scheduler, lane);
    return wanted.first == INT_MAX || rows_of(lane->stage, lane->started).first <
                                          wanted.end + lead_rows(lane->stage, scheduler->workers);
}

static bool can_start(const Scheduler *scheduler, const Lane *lane) {
    if (lane->started == lane->strips ||
        (lane->stage->concurrency == STAGE_IN_ORDER && lane->started > lane->finished))
        return false;
    for (int i = 0; i < STAGE_INPUTS; i++) {
        const Lane *input = lane_of(scheduler, lane->stage->inputs[i]);
        if (input && lane->needed[i].end > input->finished * input->stage->strip_rows)
            return false;
    }
    return has_room(scheduler, lane);
}

// EGL goes first, because it starts late and cannot be shared out. Then the later stages:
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
        else if (stage->would_wait)
            return lane;
        else
            latest = latest ? latest : lane;
    }
    return latest ? latest : waiting;
}

static void release_rows(const Scheduler *scheduler, Lane *lane) {
    if (lane && lane->stage->row_bytes > 0)
        row_store_release_before(
            &lane->output,
            MIN(rows_wanted(scheduler, lane).first / lane->stage->strip_rows, lane->finished));
}

static void record_done(Scheduler *scheduler, Lane *lane, int strip, double seconds) {
    lane->stage->seconds += seconds;
    lane->is_done[strip] = true;
    while (lane->finished < lane->strips && lane->is_done[lane->finished])
        lane->finished++;
    update_needs(lane);
    release_rows(scheduler, lane);
    for (int i = 0; i < STAGE_INPUTS; i++)
        release_rows(scheduler, lane_of(scheduler, lane->stage->inputs[i]));
}

static const RowStore *store_of(const Scheduler *scheduler, const Stage *stage) {
    return stage ? &lane_of(scheduler, stage)->output : NULL;
}

// Called and returns with the lock held, but works without it.
static bool run_strip(Scheduler *scheduler, Lane *lane, Error *error) {
    const Stage *stage = lane->stage;
    int index = lane->started++;
    update_needs(lane);
    Strip strip = {store_of(scheduler, stage->inputs[0]), store_of(scheduler, stage->inputs[1]),
                   rows_of(stage, index), NULL};
    if (stage->row_bytes > 0) {
        strip.output = row_store_claim(&lane->output, index, &scheduler->arena, error);
        if (!strip.output)
            return false;
    }
    // Whoever takes a strip wakes one more worker if there is work for it, so that many cores do
    // not wake at once.
    if (pick_lane(scheduler))
        pthread_cond_signal(&scheduler->progress);
    pthread_mutex_unlock(&scheduler->lock);
    double start = clock_seconds();
    bool ok = stage->run(stage->self, &strip, error);
    double seconds = clock_seconds() - start;
    pthread_mutex_lock(&scheduler->lock);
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
        if (!run_strip(scheduler, lane, &error) && !scheduler->failed) {
            scheduler->failed = true;
            *scheduler->error = error;
        }
    }
    pthread_cond_broadcast(&scheduler->progress);
    pthread_mutex_unlock(&scheduler->lock);
    return NULL;
}

static bool init_lane(Scheduler *scheduler, Lane *lane, Stage *stage, Error *error) {
    *lane = (Lane){
        .stage = stage, .last_reader = lane, .strips = divide_up(stage->height, stage->strip_rows)};
    lane->started = lane->finished = stage->run ? 0 : lane->strips;
    for (int i = 0; i < STAGE_INPUTS; i++)
        if (stage->inputs[i])
            lane_of(scheduler, stage->inputs[i])->last_reader = lane;
    update_needs(lane);
    lane->is_done = allocate(lane->strips, sizeof *lane->is_done, error);
    return lane->is_done && row_store_init(&lane->output, stage->row_bytes, stage->height,
                                           stage->strip_rows, stage->pixels, error);
}

bool scheduler_run(Stage *stages, int count, int workers, Error *error) {
    Scheduler scheduler = {
        .count = count,
        .workers = workers,
        .lanes = allocate(count, sizeof(Lane), error),
        .arena.expected = scheduler_memory(stages, count, workers),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .progress = PTHREAD_COND_INITIALIZER,
        .error = error,
    };
    if (!scheduler.lanes)
        return false;
    int most_strips = 0;
    for (int i = 0; i < count && !scheduler.failed; i++) {
        scheduler.failed = !init_lane(&scheduler, &scheduler.lanes[i], &stages[i], error);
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

// The rows of `stage` that one strip in the middle of `reader` waits for, at most.
static int rows_held(const Stage *stage, const Stage *reader, int input) {
    Span rows = rows_of(reader, reader->height / 2 / reader->strip_rows);
    Span needed = rows_needed(reader, input, rows);
    // An image aside is held for as long as the passes in between take.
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
