// What the files of gpu/ share.
#pragma once

#include "gpu/device.h"

#include <glad/egl.h>
#include <glad/gl.h>

struct Device {
    EGLDisplay display;
    EGLConfig config;
    bool is_robust; // its contexts report a reset
    DeviceInfo info;
};

struct Context {
    Device *device;
    EGLContext egl;
    GLuint vertex_array;
    double slowest_setup;     // seconds from creating a program to the end of its first draw
    struct Program *programs; // the last one used comes first
};

// Settles the device's API, loads GL and fills in its info.
Context *context_create(Device *device, Error *error);

// Fails if a GL call has since the last check, or the device was reset.
bool context_check(const Context *context, Error *error);

// The context must be current.
void programs_destroy(struct Program *programs);
