// The device and its contexts, shared by every image of a command. Thread-safe.
#pragma once

#include "filter/chain.h"
#include "gpu/device.h"

typedef struct Engine Engine;

// A context, for one worker at a time. A second one on the same display would not help: llvmpipe's
// share one rasteriser, and a GPU's take turns. So the second is a twin's; see device_open_twin().
typedef enum { FIRST_SEAT, SECOND_SEAT, SEATS } Seat;

// How the software renderer is to use more than one core. With neither it draws on the worker that
// asks, which is fastest until drawing is more than one core's share.
typedef struct {
    int threads; // of its own
    bool has_twin;
} Staffing;

// Without a chain, for any.
Staffing engine_staffing(const Chain *chain, int workers);

// Starts the device in the background, so that decoding need not wait for it. This sets the
// environment, so no other thread may be running.
Engine *engine_start(DeviceChoice choice, Staffing staffing, Error *error);
void engine_stop(Engine *engine);

// False if the process may simply end instead: the device is software, and has no newly compiled
// shader still to write to its cache.
bool engine_needs_stop(Engine *engine);

// Waits for the start. NULL if it failed.
const DeviceInfo *engine_device(Engine *engine, Error *error);
double engine_start_seconds(Engine *engine);

// How many workers may come to draw at once.
int engine_seats(const Engine *engine);

// Whether the device is still starting, or all of the first `seats` are taken. It may change at
// once.
bool engine_is_busy(Engine *engine, int seats);

// Waits for the first seat, and enters its context on the caller's thread.
Context *engine_acquire(Engine *engine, Error *error);

// Likewise for whichever is free, for work that leaves nothing in a context.
Context *engine_acquire_any(Engine *engine, Seat *seat, Error *error);

void engine_release(Engine *engine, Seat seat);

// While acquired: at least `size` bytes for a tile. The old contents may be lost.
uint8_t *engine_buffer(Engine *engine, Seat seat, size_t size, Error *error);
