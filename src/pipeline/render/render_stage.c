#include "pipeline/render/render_stage.h"

#include "pipeline/render/render_state.h"
#include "pipeline/render/rgba_rows.h"

static const Renderer *const renderers[] = {
    [RENDER_SCENE] = &scene_renderer, [RENDER_SHADER] = &shader_renderer};

static void release_state(void *kept) {
    RenderState *state = kept;
    Error ignored;
    if (!state->context || !engine_acquire(state->engine, state->context, &ignored))
        return;
    state->renderer->release(state);
    surface_free(&state->image);
    surface_free(&state->strip);
    engine_release(state->engine, state->context);
}

static bool is_transparent(const uint8_t *row, Shape shape) {
    static const uint16_t nothing[4];
    return shape.format.alpha &&
           pixels_share_alpha(row, shape.width, shape.format, (const uint8_t *)nothing);
}

static bool upload_rows(const PassStage *self, const Strip *strip, Error *error) {
    RenderState *state = self->state;
    Shape shape = self->pass->input;
    Opacity *opacity = &state->opacity;
    if (strip->rows.first == 0)
        *opacity = (Opacity){true, shape.format.alpha};
    for (int y = strip->rows.first; shape.format.alpha && y < strip->rows.end; y++) {
        const uint8_t *row = row_at(strip->input, y);
        opacity->is_opaque =
            opacity->is_opaque && pixels_share_alpha(row, shape.width, shape.format, NULL);
        opacity->is_transparent = opacity->is_transparent && is_transparent(row, shape);
    }
    return render_upload(state, &state->image, shape, strip->input, strip->rows, error) ||
           FAIL_IN(error, "--%s", state->render->step->kind->name);
}

static bool shape_strip(const PassStage *self, Error *error) {
    RenderState *state = self->state;
    Shape output = self->pass->output;
    // A strip is a window on the whole result, and a viewport is no larger than a texture.
    int most = context_device(state->context)->max_texture_side;
    if (MAX(output.width, output.height) > most)
        return FAIL(error, ERROR_DEVICE, "%dx%d is too large: a side may have at most %d pixels",
                    output.width, output.height, most);
    SurfaceShape strip = {output.width, self->strip_rows,
                          .depth = surface_depth_for(output.format)};
    return surface_shape(state->context, &state->strip, strip, error);
}

static bool start_drawing(const PassStage *self, int first, Error *error) {
    RenderState *state = self->state;
    int height = self->pass->output.height;
    Span rows = {first, MIN(first + self->strip_rows, height)};
    return first == height || state->renderer->draw(state, render_rows(state, rows, height), error);
}

static bool read_back(const PassStage *self, const Strip *strip, Error *error) {
    RenderState *state = self->state;
    Shape output = self->pass->output;
    int count = span_length(strip->rows);
    if (!render_check_drawn(state, &state->strip, count, error))
        return false;
    size_t size = rgba_row_bytes(output);
    uint8_t *rgba = scratch_reserve(context_staging(state->context), size * count, error);
    // The device draws the next strip while this one is copied and handed on.
    if (!rgba || !surface_read(state->context, &state->strip, (Span){0, count}, rgba, error) ||
        !start_drawing(self, strip->rows.end, error))
        return false;
    for (int y = 0; y < count; y++) {
        uint8_t *row = strip->output + row_bytes(output.format, output.width) * y;
        rgba_to_row(rgba + size * render_row(state, y, count), output.format, output.width, row);
        state->is_blank = state->is_blank && is_transparent(row, output);
    }
    return true;
}

// An animation may well start with nothing to see.
static void note_blank(const RenderState *state) {
    bool is_blank = state->is_blank || state->drew_nothing;
    if (is_blank == (state->sequence->frame == 0))
        *state->render->step->came_out_blank = is_blank;
}

static bool begin_frame(const PassStage *self, Error *error) {
    RenderState *state = self->state;
    if (!shape_strip(self, error))
        return FAIL_IN(error, "--%s", state->render->step->kind->name);
    return state->renderer->begin(state, error) && start_drawing(self, 0, error);
}

static bool draw_rows(const PassStage *self, const Strip *strip, Error *error) {
    if ((strip->rows.first == 0 && !begin_frame(self, error)) || !read_back(self, strip, error))
        return false;
    if (strip->rows.end == self->pass->output.height)
        note_blank(self->state);
    return true;
}

typedef bool Task(const PassStage *self, const Strip *strip, Error *error);

static DeviceNeeds needs_of(const RenderState *state) {
    Shape input = state->pass->input, output = state->pass->output;
    DeviceNeeds needs = {MAX(MAX(input.width, input.height), MAX(output.width, output.height)),
                         output.format.depth > 8, input.format.depth > 8};
    state->renderer->add_needs(state, &needs);
    needs.draws_floats |= needs.filters_floats;
    return needs;
}

// The first frame settles the device, because the textures and buffers on it last from frame to
// frame.
static bool on_device(Task *task, const PassStage *self, const Strip *strip, Error *error) {
    RenderState *state = self->state;
    if (!state->context)
        state->context = engine_context(state->engine, needs_of(state), error);
    if (!state->context || !engine_acquire(state->engine, state->context, error))
        return false;
    bool ok = task(self, strip, error);
    engine_release(state->engine, state->context);
    return ok;
}

static bool upload_strip(void *self, const Strip *strip, Error *error) {
    return on_device(upload_rows, self, strip, error);
}

static bool draw_strip(void *self, const Strip *strip, Error *error) {
    return on_device(draw_rows, self, strip, error);
}

// The input goes to the device as it comes, so that it is never whole in our own memory too.
static void put_upload_first(const PassStage *self, Stage stages[PASS_STAGES]) {
    Stage *upload = &stages[0];
    stages[1] = *upload;
    stages[1].inputs[0] = upload;
    Shape shape = self->pass->input;
    upload->height = shape.height;
    upload->strip_rows = MAX(upload->inputs[0]->strip_rows, MIN(self->strip_rows, shape.height));
    upload->row_bytes = 0;
    upload->held_bytes = rgba_row_bytes(shape) * shape.height;
    upload->needs[0] = NULL;
    upload->run = upload_strip;
}

int render_stage_make(PassStage *self, Stage stages[PASS_STAGES], Error *error) {
    Stage *stage = stages;
    stage->name = "draw";
    stage->concurrency = STAGE_IN_ORDER;
    stage->run = draw_strip;
    stage->would_wait = pass_stage_would_wait;
    Sequence *sequence = self->setting.sequence;
    const Render *render = self->pass->effects[0]->render;
    const Renderer *renderer = renderers[render->kind];
    RenderState *state = self->state =
        sequence_keep(sequence, self->pass->step, renderer->size, release_state, error);
    if (!state)
        return 0;
    state->renderer = renderer;
    state->engine = self->setting.engine;
    state->pass = self->pass;
    state->render = render;
    state->sequence = sequence;
    // An input that is whole in memory is the same in every frame.
    bool is_still = sequence->is_still && stage->inputs[0]->pixels;
    state->image_is_new = !(is_still && state->holds_still);
    state->holds_still = is_still;
    state->is_blank = true;
    if (!state->image_is_new)
        return 1;
    put_upload_first(self, stages);
    return 2;
}
