// What the steps that draw in floating point share: their input as one surface, and a target for
// one strip. A studio lasts from frame to frame.
#pragma once

#include "backend/egl/surface.h"
#include "filter/render.h"
#include "run/pass_stage.h"

typedef struct Studio Studio;

// One kind of Render. All but the first function are called with the context entered.
typedef struct {
    size_t size; // of its own struct, which starts with the Studio, and is zeroed at first

    // Adds what it needs beyond textures for its input and its output.
    void (*add_needs)(const Studio *studio, DeviceNeeds *needs);
    // Does what comes before a frame's first strip.
    bool (*begin)(Studio *studio, Error *error);

    // Draws these rows of the result, in the surfaces' order, at the start of studio->strip.
    bool (*draw)(Studio *studio, Span rows, Error *error);

    void (*release)(Studio *studio);
} Painter;

extern const Painter scene_painter, shader_painter;

typedef struct {
    bool is_opaque, is_transparent; // throughout
} Opacity;

struct Studio {
    const Painter *painter;
    Engine *engine;
    Context *context; // NULL until the first strip
    Surface image, strip;
    Opacity opacity; // of the image

    // For the frame at hand.
    const Pass *pass;
    const Render *render;
    const Sequence *sequence;
    bool holds_still;  // its image is the one that every frame starts from
    bool image_is_new; // else it is that of the frame before
    bool is_blank;     // the rows so far are transparent
    bool drew_nothing; // but background; for the painter to set
};

static inline SurfaceDepth surface_depth_for(PixelFormat format) {
    return format.depth == 8 ? SURFACE_8 : SURFACE_16;
}

// Turns rows of an image into those of its surface, and back.
static inline Span studio_rows(const Studio *studio, Span rows, int height) {
    return studio->render->is_bottom_up ? (Span){height - rows.end, height - rows.first} : rows;
}

static inline int studio_row(const Studio *studio, int y, int height) {
    return studio_rows(studio, (Span){y, y + 1}, height).first;
}

// Sends these rows of an image to the device.
bool studio_upload(Studio *studio, Surface *surface, Shape shape, const RowStore *store, Span rows,
                   Error *error);

// Aims at the start of `target` as if these rows of the whole result lay there.
bool studio_aim_at_strip(Studio *studio, Surface *target, Span rows, Span columns, Error *error);

// Fills `target` with the current program's quad, a band at a time, so that no draw takes long,
// and checks it.
bool studio_fill(Studio *studio, Surface *target, Error *error);

// Fills studio->strip with these rows of a quad over the whole result. The check is left for when
// they are read.
bool studio_fill_strip(Studio *studio, Span rows, Error *error);

// Fails if the first `rows` of the target were not all drawn, or a user's shader raised a flag
// there.
bool studio_check_drawn(Studio *studio, Surface *target, int rows, Error *error);

// Uses one of our own programs, with `image` for its sampler. `vertex` names a file of shaders/.
Program *studio_use(Studio *studio, const char *vertex, const char *fragment, const Surface *image,
                    Error *error);
