// What the steps that draw in floating point share: their input as one surface, and a target for
// one strip. A render state lasts from frame to frame.
#pragma once

#include "backend/egl/surface.h"
#include "pipeline/pass_state.h"
#include "steps/render.h"

typedef struct RenderState RenderState;

// A renderer draws one kind of Render. All but its first function are called with the context
// entered.
typedef struct {
    size_t size; // of its own struct, which starts with the RenderState, and is zeroed at first

    // Adds what the renderer needs of a device, beyond textures for its input and its output.
    void (*add_needs)(const RenderState *state, DeviceNeeds *needs);
    // Does what comes before a frame's first strip.
    bool (*begin)(RenderState *state, Error *error);

    // Draws these rows of the result, in the surfaces' order, at the start of state->strip.
    bool (*draw)(RenderState *state, Span rows, Error *error);

    void (*release)(RenderState *state);
} Renderer;

extern const Renderer scene_renderer, shader_renderer;

typedef struct {
    bool is_opaque, is_transparent; // throughout
} Opacity;

struct RenderState {
    const Renderer *renderer;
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
    bool drew_nothing; // only background was drawn; the renderer sets this
};

static inline SurfaceDepth surface_depth_for(PixelFormat format) {
    return format.depth == 8 ? SURFACE_8 : SURFACE_16;
}

// Converts between rows of an image and rows of its surface, which may be upside down.
static inline Span render_rows(const RenderState *state, Span rows, int height) {
    return state->render->is_bottom_up ? (Span){height - rows.end, height - rows.first} : rows;
}

static inline int render_row(const RenderState *state, int y, int height) {
    return render_rows(state, (Span){y, y + 1}, height).first;
}

// Sends these rows of an image to the device.
bool render_upload(RenderState *state, Surface *surface, Shape shape, const RowStore *store,
                   Span rows, Error *error);

// Binds `target` so that these rows and columns of the whole result are drawn at its start.
bool render_bind_strip(RenderState *state, Surface *target, Span rows, Span columns, Error *error);

// Fills `target` with the current program's quad, a band at a time, so that no draw takes long,
// and checks it.
bool render_fill(RenderState *state, Surface *target, Error *error);

// Fills state->strip with these rows of a quad over the whole result. The draw is checked when they
// are read back.
bool render_fill_strip(RenderState *state, Span rows, Error *error);

// Fails if the first `rows` of the target were not all drawn, or a user's shader raised a flag
// there.
bool render_check_drawn(RenderState *state, Surface *target, int rows, Error *error);

// Uses one of our own programs, with `image` for its sampler. `vertex` names a file of shaders/.
Program *render_use(RenderState *state, const char *vertex, const char *fragment,
                    const Surface *image, Error *error);
