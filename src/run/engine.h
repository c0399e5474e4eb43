// The device and its one context, shared by every image of a command. Thread-safe.
#pragma once

#include "filter/chain.h"
#include "gpu/device.h"

typedef struct Engine Engine;

// How many threads of its own the software renderer should have for this chain. With none it
// draws on the worker that asks, which is fastest until drawing is more than one core's share.
int engine_raster_threads(const Chain *chain, int workers);

// Starts the device in the background, so that decoding need not wait for it. This sets the
// environment, so no other thread may be running.
Engine *engine_start(DeviceChoice choice, int raster_threads, Error *error);
void engine_stop(Engine *engine);

// False if the process may simply end instead: the device is software, and has no newly compiled
// shader still to write to its cache.
bool engine_needs_stop(Engine *engine);

// Waits for the start. NULL if it failed.
const DeviceInfo *engine_device(Engine *engine, Error *error);
double engine_start_seconds(Engine *engine);

// Whether the device is still starting, or someone has the context. It may change at once.
bool engine_is_busy(Engine *engine);

// Waits for the context, and enters it on the caller's thread.
Context *engine_acquire(Engine *engine, Error *error);
void engine_release(Engine *engine);

// While acquired: at least `size` bytes for a tile. The old contents may be lost.
uint8_t *engine_buffer(Engine *engine, size_t size, Error *error);
