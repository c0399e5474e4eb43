// The OpenGL or OpenGL ES context of a device. Every failure is an ERROR_DEVICE.
#pragma once

#include "backend/egl/types.h"
#include "base/error.h"
#include "base/memory.h"

const DeviceInfo *context_device(const Context *context);

// Any thread may use a context between these calls, but only one at a time.
bool context_enter(Context *context, Error *error);
void context_leave(Context *context);

// Returns a buffer for pixels on their way to the device and back, for use while the context is
// entered.
Scratch *context_staging(Context *context);
