// What the files of this folder share.
#pragma once

#include "backend/egl/texture.h"
#include "backend/egl/types.h"
#include "base/memory.h"

#include <glad/egl.h>
#include <glad/gl.h>

typedef struct {
    EGLDisplay display;
    EGLConfig config;
    bool is_robust; // its contexts report a reset
    DeviceInfo info;
} Device;

enum { CACHED_TABLES = 64 };

typedef struct {
    GLuint id;
    int count;
    uint64_t checksum;
} CachedTable;

struct Program {
    Program *next;
    Context *context;
    char *vertex, *fragment;
    GLuint id;
    // The rest is for the tiles of exact steps, whose formats a program's source settles.
    GLuint framebuffer;
    Texture inputs[2], targets[2];
    bool has_drawn;
};

struct Context {
    Device *device;
    EGLContext egl;
    GLuint vertex_array;
    Program *programs;                 // the last one used comes first
    CachedTable tables[CACHED_TABLES]; // likewise
    GLuint uniform_buffers[2];
    Scratch staging;      // for pixels on their way to the device and back
    uint32_t draw_number; // the last stamp
    double draw_cost;     // the most for one tile, as in TileLimits
};

// Settles the device's API and fills in its info.
Context *context_create(Device *device, Error *error);
void context_destroy(Context *context);

// The remaining functions need the context to be entered. This one fails if a GL call has failed
// since the last check, or if the device was reset.
bool context_check(const Context *context, Error *error);

// As context_check(), and it also checks that the bound framebuffer is complete.
bool context_check_framebuffer(const Context *context, Error *error);

// Not every driver reports a draw that its watchdog has killed, so each fragment also writes a
// stamp, a number that is checked after the readback. Returns a new stamp, which is never 0.
uint32_t context_next_stamp(Context *context);

// Fails unless each of `count` texels, of `words` words, starts with `stamp`.
bool context_check_stamps(const Context *context, const uint32_t *texels, size_t count,
                          size_t words, uint32_t stamp, Error *error);

// Binds a table to a texture unit. One that the context was given lately is not uploaded again.
void tables_bind(Context *context, int unit, const Table *wanted);
void tables_destroy(Context *context);

void programs_destroy(Program *programs);

// Returns the location of a uniform, or -1 if the program does not use it.
GLint program_find(const Program *program, const char *name, GLenum *type);
