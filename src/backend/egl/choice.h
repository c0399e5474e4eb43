// --device, and which EGL device it means for a job.
#pragma once

#include "backend/egl/device.h"

typedef enum { DEVICE_AUTO, DEVICE_CPU, DEVICE_GPU, DEVICE_SOFTWARE, DEVICE_INDEX } DeviceRule;

typedef struct {
    DeviceRule rule;
    int index;
} DeviceChoice;

// The names of the rules, all but the last; NULL-terminated.
extern const char *const device_rule_names[];

// Parses one of those names or an index; anything else is an ERROR_USAGE.
bool device_choice_parse(const char *text, DeviceChoice *choice, Error *error);

// Leaves `choice` as it is if FRAGFX_DEVICE is not set.
bool device_choice_from_environment(DeviceChoice *choice, Error *error);

// Whether exact steps go through EGL whatever they cost.
static inline bool device_choice_is_egl(DeviceChoice choice) {
    return choice.rule > DEVICE_CPU;
}

// What a scene or a user's shader asks of a device. Exact steps ask for nothing.
typedef struct {
    int texture_side;
    bool draws_floats, filters_floats;
} DeviceNeeds;

// Returns the first device that the choice allows and that has what is needed, GPUs before
// software. If none has, it is the last that opens, so that the job fails on it with the cause.
Context *device_choose(DeviceList *list, DeviceChoice choice, DeviceNeeds needs, Error *error);
