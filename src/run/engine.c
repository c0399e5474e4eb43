#include "run/engine.h"

#include "base/memory.h"
#include "plan/survey.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

// Decoding and encoding a pixel, and waking the renderer's threads, cost as much as so many taps.
// A twin repays its start from so many.
enum { CODEC_WORK = 50, TWIN_WORK = 40 };

typedef struct {
    Device *device; // NULL if the start failed
    Context *context;
    pthread_mutex_t lock;
    atomic_bool is_open; // or, for a twin that nobody has asked for yet, may be
    atomic_bool is_taken;
    uint8_t *buffer;
    size_t buffer_size;
} Place;

struct Engine {
    DeviceChoice choice;
    Staffing staffing;
    pthread_t starter;
    bool has_starter;
    pthread_mutex_t start_lock;
    pthread_cond_t started;
    atomic_bool has_started;
    double start_seconds;
    Error failure;
    Place places[SEATS];
};

Staffing engine_staffing(const Chain *chain, int workers) {
    // The chain may be a heavy shader, which no twin draws, and threads cost a light one little.
    if (!chain)
        return (Staffing){.threads = workers > 1 ? workers : 0};
    int work = chain_work_per_pixel(chain);
    // On two cores, the renderer's threads would only take turns with ours.
    if (workers == SEATS && !chain_renders(chain))
        return (Staffing){.has_twin = work >= TWIN_WORK};
    return (Staffing){.threads = work * (workers - 1) > CODEC_WORK ? workers : 0};
}

static void *start_device(void *shared) {
    Engine *engine = shared;
    Place *first = &engine->places[FIRST_SEAT];
    double began = clock_seconds();
    first->device = device_open(engine->choice, &first->context, &engine->failure);
    first->is_open = first->device != NULL;
    engine->places[SECOND_SEAT].is_open = first->device && engine->staffing.has_twin;
    engine->start_seconds = clock_seconds() - began;
    pthread_mutex_lock(&engine->start_lock);
    engine->has_started = true;
    pthread_cond_broadcast(&engine->started);
    pthread_mutex_unlock(&engine->start_lock);
    return NULL;
}

Engine *engine_start(DeviceChoice choice, Staffing staffing, Error *error) {
    Engine *engine = allocate(1, sizeof *engine, error);
    if (!engine)
        return NULL;
    *engine = (Engine){
        .choice = choice,
        .staffing = staffing,
        .start_lock = PTHREAD_MUTEX_INITIALIZER,
        .started = PTHREAD_COND_INITIALIZER,
        .places = {{.lock = PTHREAD_MUTEX_INITIALIZER}, {.lock = PTHREAD_MUTEX_INITIALIZER}},
    };
    device_set_raster_threads(staffing.threads);
    engine->has_starter = pthread_create(&engine->starter, NULL, start_device, engine) == 0;
    if (!engine->has_starter)
        start_device(engine);
    return engine;
}

void engine_stop(Engine *engine) {
    if (!engine)
        return;
    if (engine->has_starter)
        pthread_join(engine->starter, NULL);
    for (int seat = SEATS - 1; seat >= 0; seat--) {
        context_destroy(engine->places[seat].context);
        device_close(engine->places[seat].device);
        free(engine->places[seat].buffer);
    }
    free(engine);
}

static void wait_for_start(Engine *engine) {
    pthread_mutex_lock(&engine->start_lock);
    while (!engine->has_started)
        pthread_cond_wait(&engine->started, &engine->start_lock);
    pthread_mutex_unlock(&engine->start_lock);
}

const DeviceInfo *engine_device(Engine *engine, Error *error) {
    wait_for_start(engine);
    if (engine->places[FIRST_SEAT].device)
        return device_info(engine->places[FIRST_SEAT].device);
    *error = engine->failure;
    return NULL;
}

bool engine_needs_stop(Engine *engine) {
    Error ignored;
    const DeviceInfo *device = engine_device(engine, &ignored);
    bool needs_it = !device || !device->is_software;
    for (const Place *place = engine->places; place < engine->places + SEATS; place++)
        needs_it = needs_it || (place->context && context_may_have_compiled(place->context));
    return needs_it;
}

double engine_start_seconds(Engine *engine) {
    wait_for_start(engine);
    return engine->start_seconds;
}

int engine_seats(const Engine *engine) {
    return engine->staffing.has_twin ? SEATS : 1;
}

bool engine_is_busy(Engine *engine, int seats) {
    for (const Place *place = engine->places; place < engine->places + seats; place++)
        if (place->is_open && !place->is_taken)
            return false;
    // A start that has failed should be reported without delay.
    return !engine->has_started || engine->places[FIRST_SEAT].is_open;
}

// With its lock held.
static Context *enter(Place *place, Error *error) {
    place->is_taken = context_enter(place->context, error);
    if (place->is_taken)
        return place->context;
    pthread_mutex_unlock(&place->lock);
    return NULL;
}

Context *engine_acquire(Engine *engine, Error *error) {
    if (!engine_device(engine, error))
        return NULL;
    pthread_mutex_lock(&engine->places[FIRST_SEAT].lock);
    return enter(&engine->places[FIRST_SEAT], error);
}

// With its lock held. A job of one strip never gets here.
static bool open_twin(Engine *engine) {
    Place *place = &engine->places[SECOND_SEAT];
    if (place->is_open && !place->device) {
        place->is_taken = true;
        place->device = device_open_twin(engine->places[FIRST_SEAT].device, &place->context);
        place->is_open = place->device != NULL;
        place->is_taken = false;
    }
    return place->is_open;
}

Context *engine_acquire_any(Engine *engine, Seat *seat, Error *error) {
    wait_for_start(engine);
    for (*seat = FIRST_SEAT; *seat < SEATS; ++*seat) {
        Place *place = &engine->places[*seat];
        if (!place->is_open || pthread_mutex_trylock(&place->lock) != 0)
            continue;
        if (*seat == FIRST_SEAT || open_twin(engine))
            return enter(place, error);
        pthread_mutex_unlock(&place->lock);
    }
    *seat = FIRST_SEAT;
    return engine_acquire(engine, error);
}

void engine_release(Engine *engine, Seat seat) {
    Place *place = &engine->places[seat];
    context_leave(place->context);
    place->is_taken = false;
    pthread_mutex_unlock(&place->lock);
}

uint8_t *engine_buffer(Engine *engine, Seat seat, size_t size, Error *error) {
    Place *place = &engine->places[seat];
    if (size > place->buffer_size) {
        free(place->buffer);
        place->buffer = allocate(size, 1, error);
        place->buffer_size = place->buffer ? size : 0;
    }
    return place->buffer;
}
