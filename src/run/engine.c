#include "run/engine.h"

#include "base/memory.h"
#include "plan/survey.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

// Decoding and encoding a pixel, and waking the renderer's threads, cost as much as so many taps.
enum { CODEC_WORK = 50 };

struct Engine {
    DeviceChoice choice;
    pthread_t starter;
    bool has_starter;
    pthread_mutex_t start_lock;
    pthread_cond_t started;
    atomic_bool has_started;
    double start_seconds;
    Device *device; // NULL if the start failed
    Error failure;

    // More contexts would not help: llvmpipe's share one rasteriser, and a GPU's take turns.
    pthread_mutex_t context_lock;
    atomic_bool is_acquired;
    Context *context;
    uint8_t *buffer;
    size_t buffer_size;
};

int engine_raster_threads(const Chain *chain, int workers) {
    return chain_work_per_pixel(chain) * (workers - 1) > CODEC_WORK ? workers : 0;
}

static void *start_device(void *shared) {
    Engine *engine = shared;
    double began = clock_seconds();
    engine->device = device_open(engine->choice, &engine->context, &engine->failure);
    engine->start_seconds = clock_seconds() - began;
    pthread_mutex_lock(&engine->start_lock);
    engine->has_started = true;
    pthread_cond_broadcast(&engine->started);
    pthread_mutex_unlock(&engine->start_lock);
    return NULL;
}

Engine *engine_start(DeviceChoice choice, int raster_threads, Error *error) {
    Engine *engine = allocate(1, sizeof *engine, error);
    if (!engine)
        return NULL;
    *engine = (Engine){
        .choice = choice,
        .start_lock = PTHREAD_MUTEX_INITIALIZER,
        .started = PTHREAD_COND_INITIALIZER,
        .context_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    device_set_raster_threads(raster_threads);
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
    context_destroy(engine->context);
    device_close(engine->device);
    free(engine->buffer);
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
    if (engine->device)
        return device_info(engine->device);
    *error = engine->failure;
    return NULL;
}

bool engine_needs_stop(Engine *engine) {
    wait_for_start(engine);
    return !engine->device || !device_info(engine->device)->is_software ||
           context_may_have_compiled(engine->context);
}

double engine_start_seconds(Engine *engine) {
    wait_for_start(engine);
    return engine->start_seconds;
}

bool engine_is_busy(Engine *engine) {
    return !engine->has_started || engine->is_acquired;
}

Context *engine_acquire(Engine *engine, Error *error) {
    if (!engine_device(engine, error))
        return NULL;
    pthread_mutex_lock(&engine->context_lock);
    engine->is_acquired = context_enter(engine->context, error);
    if (engine->is_acquired)
        return engine->context;
    pthread_mutex_unlock(&engine->context_lock);
    return NULL;
}

void engine_release(Engine *engine) {
    context_leave(engine->context);
    engine->is_acquired = false;
    pthread_mutex_unlock(&engine->context_lock);
}

uint8_t *engine_buffer(Engine *engine, size_t size, Error *error) {
    if (size > engine->buffer_size) {
        free(engine->buffer);
        engine->buffer = allocate(size, 1, error);
        engine->buffer_size = engine->buffer ? size : 0;
    }
    return engine->buffer;
}
