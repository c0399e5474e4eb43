// What the files of gpu/ share.
#pragma once

#include "gpu/program.h"

#include <glad/egl.h>
#include <glad/gl.h>

struct Device {
    EGLDisplay display;
    EGLConfig config;
    bool is_robust;     // its contexts report a reset
    bool may_have_twin; // Mesa's surfaceless platform can be no other device
    DeviceInfo info;
};

enum { CACHED_TABLES = 64 };

typedef struct {
    GLuint id;
    int count;
    uint64_t checksum;
} CachedTable;

struct Context {
    Device *device;
    EGLContext egl;
    GLuint vertex_array;
    double slowest_setup;     // seconds from creating a program to the end of its first draw
    struct Program *programs; // the last one used comes first
    CachedTable tables[CACHED_TABLES]; // likewise
    GLuint readbacks[2];
    size_t readback_sizes[2];
};

// Settles the device's API, loads GL and fills in its info.
Context *context_create(Device *device, Error *error);

// Fails if a GL call has since the last check, or the device was reset.
bool context_check(const Context *context, Error *error);

// As shaders/dialect.glsl expects.
GLenum context_texture_kind(const Context *context);

GLenum grid_layout(Grid grid);

// For the rest, the context must be current. This one creates the texture if `id` is 0.
void context_bind_texture(const Context *context, GLuint *id, int unit);

void tables_bind(Context *context, int unit, const int32_t *values, int count, uint64_t checksum);
void tables_destroy(Context *context);
void programs_destroy(Program *programs);

// The location of a uniform, or -1 if the program does not use it.
GLint program_find(const Program *program, const char *name, GLenum *type);

// Call it after a draw, which is when llvmpipe really compiles.
void program_note_drawn(Program *program);

// Of the framebuffer that is bound.
bool context_check_framebuffer(const Context *context, Error *error);
