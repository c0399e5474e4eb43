// Headless EGL devices and their contexts. Every failure is an ERROR_DEVICE.
#pragma once

#include "base/error.h"

#define DRIVER_MEND "install a driver (on Debian: libegl1 libegl-mesa0 libgl1-mesa-dri)"

typedef enum { DEVICE_AUTO, DEVICE_GPU, DEVICE_SOFTWARE, DEVICE_INDEX } DeviceRule;

typedef struct {
    DeviceRule rule;
    int index;
} DeviceChoice;

typedef struct {
    int index;
    char renderer[128];
    char version[128];
    bool is_software;
    bool is_gles;
    int max_texture_side;
    int max_targets;
} DeviceInfo;

typedef struct Device Device;
typedef struct Context Context;

// For llvmpipe, unless the user's environment says otherwise. No other thread may be running.
void device_set_raster_threads(int count);

// "auto", "gpu", "software" or an index; anything else is an ERROR_USAGE.
bool device_choice_parse(const char *text, DeviceChoice *choice, Error *error);

// Leaves `choice` as it is if FRAGFX_DEVICE is not set.
bool device_choice_from_environment(DeviceChoice *choice, Error *error);

// How many indices there are: at least one, though it may not open.
bool device_count(int *count, Error *error);

// A device counts as working once it has given a context. One device and its twin may be open at a
// time, and a context must be destroyed before its device is closed.
Device *device_open(DeviceChoice choice, Context **context, Error *error);
void device_close(Device *device);

// The same software renderer again, on a display of its own, so that the two can draw at once. NULL
// if there is no such thing.
Device *device_open_twin(const Device *device, Context **context);

const DeviceInfo *device_info(const Device *device);

void context_destroy(Context *context);

// Whether some program took longer to be ready than one from the shader cache does.
bool context_may_have_compiled(const Context *context);

// Any thread may use a context between these calls, but only one at a time.
bool context_enter(Context *context, Error *error);
void context_leave(Context *context);
