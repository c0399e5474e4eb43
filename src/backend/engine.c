#include "backend/engine.h"

#include "backend/cost.h"
#include "backend/cpu/cpu.h"
#include "backend/egl/egl.h"
#include "backend/egl/system.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

// How far `auto` has come in finding a GPU for exact steps.
typedef enum { GPU_NOT_SOUGHT, GPU_STARTING, GPU_READY, GPU_ABSENT, GPU_FAILED } GpuState;

struct Engine {
    EngineOptions options;

    pthread_mutex_t start_lock; // for the next three
    double seconds_forgone;     // that a GPU would have saved so far
    pthread_t starter;
    bool has_starter;

    pthread_mutex_t egl_lock; // for every use of EGL, and the next three
    DeviceList *devices;      // NULL until it is loaded
    Error failure;            // of loading it
    double start_seconds;

    Context *gpu; // set before the state becomes GPU_READY
    _Atomic GpuState gpu_state;
    atomic_int egl_users; // that hold the lock or wait for it
    _Atomic(const DeviceInfo *) used_device;
    atomic_bool used_cpu;
};

static void lock_egl(Engine *engine) {
    engine->egl_users++;
    pthread_mutex_lock(&engine->egl_lock);
}

static void unlock_egl(Engine *engine) {
    pthread_mutex_unlock(&engine->egl_lock);
    engine->egl_users--;
}

static Context *choose(Engine *engine, DeviceChoice choice, DeviceNeeds needs, Error *error) {
    lock_egl(engine);
    double began = clock_seconds();
    if (!engine->devices && !engine->failure.kind)
        engine->devices = device_list_load(&engine->failure);
    Context *context =
        engine->devices ? device_choose(engine->devices, choice, needs, error) : NULL;
    if (!engine->devices)
        *error = engine->failure;
    engine->start_seconds += clock_seconds() - began;
    unlock_egl(engine);
    return context;
}

Context *engine_context(Engine *engine, DeviceNeeds needs, Error *error) {
    if (engine->options.choice.rule != DEVICE_CPU)
        return choose(engine, engine->options.choice, needs, error);
    error_set(error, ERROR_USAGE, NEEDS_EGL);
    return NULL;
}

static void *open_first_device(void *shared) {
    Engine *engine = shared;
    DeviceChoice choice = engine->options.choice;
    if (choice.rule == DEVICE_AUTO && !engine->options.renders)
        choice.rule = DEVICE_GPU;
    Error ignored;
    engine->gpu = choose(engine, choice, (DeviceNeeds){0}, &ignored);
    engine->gpu_state =
        engine->gpu && !context_device(engine->gpu)->is_software ? GPU_READY : GPU_ABSENT;
    return NULL;
}

// Starts EGL on a thread of its own, so that decoding need not wait for the driver. Call it once,
// with start_lock held or before any thread runs.
static void start_egl(Engine *engine) {
    engine->gpu_state = GPU_STARTING;
    engine->has_starter = pthread_create(&engine->starter, NULL, open_first_device, engine) == 0;
    if (!engine->has_starter)
        open_first_device(engine);
}

Engine *engine_create(EngineOptions options, Error *error) {
    Engine *engine = allocate(1, sizeof *engine, error);
    if (!engine)
        return NULL;
    engine->options = options;
    pthread_mutex_init(&engine->start_lock, NULL);
    pthread_mutex_init(&engine->egl_lock, NULL);
    bool renders = options.renders && options.choice.rule != DEVICE_CPU;
    if (renders || device_choice_is_egl(options.choice))
        system_prepare_mesa(options.workers, options.choice.rule == DEVICE_SOFTWARE);
    if (renders)
        start_egl(engine);
    return engine;
}

void engine_destroy(Engine *engine) {
    if (!engine)
        return;
    if (engine->has_starter)
        pthread_join(engine->starter, NULL);
    device_list_free(engine->devices);
    free(engine);
}

// How much work is still to come is not known, so `auto` starts a GPU once it would have saved as
// much as starting it takes. That never costs more than twice the best choice.
bool engine_assign(Engine *engine, const Pass *pass) {
    DeviceChoice choice = engine->options.choice;
    double saved = gpu_seconds_saved(pass, engine->options.workers);
    if (choice.rule == DEVICE_CPU || (choice.rule == DEVICE_AUTO && saved == 0))
        return false;
    pthread_mutex_lock(&engine->start_lock);
    engine->seconds_forgone += saved;
    bool is_due = choice.rule != DEVICE_AUTO || engine->seconds_forgone >= GPU_START_SECONDS;
    if (is_due && engine->gpu_state == GPU_NOT_SOUGHT) {
        if (choice.rule != DEVICE_AUTO || system_may_have_gpu())
            start_egl(engine);
        else
            engine->gpu_state = GPU_ABSENT;
    }
    pthread_mutex_unlock(&engine->start_lock);
    GpuState state = engine->gpu_state;
    return choice.rule != DEVICE_AUTO || state == GPU_STARTING || state == GPU_READY;
}

bool engine_is_busy(Engine *engine) {
    return engine->egl_users > 0 || engine->gpu_state == GPU_STARTING;
}

bool engine_acquire(Engine *engine, Context *context, Error *error) {
    lock_egl(engine);
    engine->used_device = context_device(context);
    if (context_enter(context, error))
        return true;
    unlock_egl(engine);
    return false;
}

void engine_release(Engine *engine, Context *context) {
    context_leave(context);
    unlock_egl(engine);
}

static bool draw_with(Backend backend, const StripRequest *request, Error *error) {
    int side = request->tuning.tile_side;
    if (side)
        backend.limits =
            (TileLimits){MIN(side, backend.limits.width), side / 2, side, backend.limits.cost};
    return tiling_draw(request->tiling, &backend, request->input, request->second, request->rows,
                       request->output, error);
}

static bool draw_on_egl(Engine *engine, Context *context, const StripRequest *request,
                        Error *error) {
    if (!context || !engine_acquire(engine, context, error))
        return false;
    bool ok = draw_with(egl_backend(context), request, error);
    engine_release(engine, context);
    return ok;
}

static void give_up_gpu(Engine *engine, Error *cause) {
    if (atomic_exchange(&engine->gpu_state, GPU_FAILED) == GPU_FAILED)
        return;
    Error warning;
    error_set(&warning, ERROR_NONE, "warning: %s; the CPU does the rest", cause->message);
    engine->options.warn(&warning);
}

bool engine_draw(Engine *engine, const StripRequest *request, Error *error) {
    if (device_choice_is_egl(engine->options.choice))
        return draw_on_egl(engine, engine_context(engine, (DeviceNeeds){0}, error), request, error);
    if (request->is_for_egl && engine->gpu_state == GPU_READY) {
        if (draw_on_egl(engine, engine->gpu, request, error))
            return true;
        give_up_gpu(engine, error);
    }
    engine->used_cpu = true;
    Scratch scratch = {0};
    bool ok = draw_with(cpu_backend(&scratch), request, error);
    scratch_free(&scratch);
    return ok;
}

static const char *cpu_reason(Engine *engine) {
    if (engine->options.choice.rule == DEVICE_CPU)
        return "it was asked for";
    switch (atomic_load(&engine->gpu_state)) {
    case GPU_NOT_SOUGHT:
        return system_may_have_gpu() ? "the job would not repay starting a GPU" : "there is no GPU";
    case GPU_STARTING: return "the job was done before the GPU had started";
    case GPU_READY: return "the GPU was starting, or a pass would not repay its transfers";
    case GPU_ABSENT: return "there is no GPU";
    default: return "the GPU failed";
    }
}

EngineUse engine_take_use(Engine *engine) {
    EngineUse use = {.device = atomic_exchange(&engine->used_device, NULL)};
    if (atomic_exchange(&engine->used_cpu, false))
        use.cpu_reason = cpu_reason(engine);
    if (use.device) {
        lock_egl(engine);
        use.start_seconds = engine->start_seconds;
        unlock_egl(engine);
    }
    return use;
}
