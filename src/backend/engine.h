// Chooses the backend for each pass, and owns the EGL devices. One engine serves every image of a
// command, from any thread.
#pragma once

#include "backend/egl/choice.h"
#include "backend/tiling.h"

#define NEEDS_EGL "--scene and --shader need EGL, which --device cpu never loads; use --device auto"

typedef struct Engine Engine;

typedef struct {
    DeviceChoice choice;
    int workers;
    bool renders; // it will be asked for scenes or users' shaders, so EGL starts at once
    void (*warn)(const Error *warning);
} EngineOptions;

// Creating an engine may set the environment, so no other thread may be running.
Engine *engine_create(EngineOptions options, Error *error);
void engine_destroy(Engine *engine);

// Call it for each pass of exact steps before its first strip. Returns whether the pass is meant
// for EGL, and starts that in the background if the work so far repays it.
bool engine_assign(Engine *engine, const Pass *pass);

// Choices that never change a pixel. Zero leaves each to the engine.
typedef struct {
    int strip_rows;
    int tile_side;
} Tuning;

typedef struct {
    const Tiling *tiling;
    bool is_for_egl; // as engine_assign() said
    Tuning tuning;
    const RowStore *input, *second;
    Span rows;
    uint8_t *output;
} StripRequest;

// Draws a strip. Under `auto`, the CPU draws while the GPU is starting, and after the GPU has
// failed.
bool engine_draw(Engine *engine, const StripRequest *request, Error *error);

// Whether a caller would have to wait for EGL just now. It may change at once.
bool engine_is_busy(Engine *engine);

// Returns the context of the EGL device that the choice and `needs` lead to. It waits for EGL to
// start.
Context *engine_context(Engine *engine, DeviceNeeds needs, Error *error);

// Workers take turns with EGL. Between these calls, the context is entered on the caller's thread.
bool engine_acquire(Engine *engine, Context *context, Error *error);
void engine_release(Engine *engine, Context *context);

// What has drawn since the last call, for -v.
typedef struct {
    const DeviceInfo *device; // NULL if EGL has drawn nothing
    double start_seconds;     // of EGL
    const char *cpu_reason;   // NULL if the CPU has drawn nothing; else why it has
} EngineUse;

EngineUse engine_take_use(Engine *engine);
