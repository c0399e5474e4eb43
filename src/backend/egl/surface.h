// RGBA images that shaders sample and draw into in floating point. Row 0 is at y = 0. All calls
// need the context to be entered, and leave the state that every draw counts on as it was.
#pragma once

#include "backend/egl/program.h"
#include "image/rectangle.h"

// Bits that a sample from 0 to 1 has at least. OpenGL ES has no 16-bit textures, and takes half
// floats and floats for the middle two.
typedef enum { SURFACE_8, SURFACE_11, SURFACE_16, SURFACE_FLOAT } SurfaceDepth;

typedef struct {
    int width, height;
    SurfaceDepth depth;
    bool is_filtered;     // it is sampled between its pixels
    bool is_multisampled; // then it has a depth buffer too, and can only be drawn into and resolved
} SurfaceShape;

// Starts zeroed.
typedef struct {
    SurfaceShape shape;
    unsigned texture, framebuffer;
    unsigned renderbuffers[2];
    unsigned flags; // a second target, or 0
    uint32_t stamp; // what `flags` holds where the last draw finished, or 0
} Surface;

// Gives the surface this shape. If it had another, its contents are undefined. It is an
// ERROR_DEVICE if the device cannot hold so much.
bool surface_shape(Context *context, Surface *surface, SurfaceShape shape, Error *error);
void surface_free(Surface *surface);

// These upload and read back whole rows, as samples of 8 bits for SURFACE_8, and else of 16.
bool surface_write(Context *context, const Surface *surface, Span rows, const void *samples,
                   Error *error);
bool surface_read(Context *context, Surface *surface, Span rows, void *samples, Error *error);

// Gives the surface a second target, for a shader to raise a flag in, unless it has one.
bool surface_add_flags(Context *context, Surface *surface, Error *error);

// Not every driver reports work that its watchdog has killed. From this call on, surface_submit()
// leaves a new stamp in the second target. Software has no watchdog, and gets no stamp.
bool surface_renew_stamp(Context *context, Surface *surface, Error *error);

// Reads these rows of the second target. It is an ERROR_DEVICE if a pixel lacks the stamp.
bool surface_read_flags(Context *context, Surface *surface, Span rows, bool *is_raised,
                        Error *error);

// Generates mipmaps, through which the surface is sampled from now on.
void surface_make_mipmaps(const Surface *surface);

// Binds the surface as the target. `view` is the viewport, which may reach beyond it, and `part` is
// the scissor box.
bool surface_bind_target(Context *context, Surface *surface, Rectangle view, Rectangle part,
                         Error *error);

// Clears all of the bound target, and its depth buffer.
void surface_clear(const float color[4]);

// Draws the corners that a vertex shader makes of gl_VertexID 0 to 3, as a triangle strip.
void surface_draw_quad(void);

// Stamps the scissor box of the bound `surface`, and submits that with the draws before it as one
// job, which a driver's watchdog times and kills as a whole.
void surface_submit(const Surface *surface);

// Resolves the multisampled pixels in `part`. The target must be bound again afterwards.
bool surface_resolve(Context *context, const Surface *multisampled, Surface *plain, Rectangle part,
                     Error *error);

// Binds the surface to `unit` for the program's sampler `name`.
void surface_bind(const Surface *surface, const Program *program, const char *name, int unit);
