#include "run/render_stage.h"

#include "run/rgba_rows.h"
#include "run/studio.h"

static const Painter *const painters[] = {
    [RENDER_SCENE] = &scene_painter, [RENDER_SHADER] = &shader_painter};

static void release_studio(void *kept) {
    Studio *studio = kept;
    Error ignored;
    if (!studio->context || !engine_acquire(studio->engine, studio->context, &ignored))
        return;
    studio->painter->release(studio);
    surface_free(&studio->image);
    surface_free(&studio->strip);
    engine_release(studio->engine, studio->context);
}

static bool is_transparent(const uint8_t *row, Shape shape) {
    static const uint16_t nothing[4];
    return shape.format.alpha &&
           pixels_share_alpha(row, shape.width, shape.format, (const uint8_t *)nothing);
}

static bool upload_rows(const PassStage *self, const Strip *strip, Error *error) {
    Studio *studio = self->studio;
    Shape shape = self->pass->input;
    Opacity *opacity = &studio->opacity;
    if (strip->rows.first == 0)
        *opacity = (Opacity){true, shape.format.alpha};
    for (int y = strip->rows.first; shape.format.alpha && y < strip->rows.end; y++) {
        const uint8_t *row = row_at(strip->input, y);
        opacity->is_opaque =
            opacity->is_opaque && pixels_share_alpha(row, shape.width, shape.format, NULL);
        opacity->is_transparent = opacity->is_transparent && is_transparent(row, shape);
    }
    return studio_upload(studio, &studio->image, shape, strip->input, strip->rows, error) ||
           FAIL_IN(error, "--%s", studio->render->step->kind->name);
}

static bool shape_strip(const PassStage *self, Error *error) {
    Studio *studio = self->studio;
    Shape output = self->pass->output;
    // A strip is a window on the whole result, and a viewport is no larger than a texture.
    int most = context_device(studio->context)->max_texture_side;
    if (MAX(output.width, output.height) > most)
        return FAIL(error, ERROR_DEVICE, "%dx%d is too large: a side may have at most %d pixels",
                    output.width, output.height, most);
    SurfaceShape strip = {output.width, self->strip_rows,
                          .depth = surface_depth_for(output.format)};
    return surface_shape(studio->context, &studio->strip, strip, error);
}

static bool start_drawing(const PassStage *self, int first, Error *error) {
    Studio *studio = self->studio;
    int height = self->pass->output.height;
    Span rows = {first, MIN(first + self->strip_rows, height)};
    return first == height ||
           studio->painter->draw(studio, studio_rows(studio, rows, height), error);
}

static bool read_back(const PassStage *self, const Strip *strip, Error *error) {
    Studio *studio = self->studio;
    Shape output = self->pass->output;
    int count = span_length(strip->rows);
    if (!studio_check_drawn(studio, &studio->strip, count, error))
        return false;
    size_t size = rgba_row_bytes(output);
    uint8_t *rgba = scratch_reserve(context_staging(studio->context), size * count, error);
    // The device draws the next strip while this one is copied and handed on.
    if (!rgba || !surface_read(studio->context, &studio->strip, (Span){0, count}, rgba, error) ||
        !start_drawing(self, strip->rows.end, error))
        return false;
    for (int y = 0; y < count; y++) {
        uint8_t *row = strip->output + row_bytes(output.format, output.width) * y;
        rgba_to_row(rgba + size * studio_row(studio, y, count), output.format, output.width, row);
        studio->is_blank = studio->is_blank && is_transparent(row, output);
    }
    return true;
}

// An animation may well start with nothing to see.
static void note_blank(const Studio *studio) {
    bool is_blank = studio->is_blank || studio->drew_nothing;
    if (is_blank == (studio->sequence->frame == 0))
        *studio->render->step->came_out_blank = is_blank;
}

static bool begin_frame(const PassStage *self, Error *error) {
    Studio *studio = self->studio;
    if (!shape_strip(self, error))
        return FAIL_IN(error, "--%s", studio->render->step->kind->name);
    return studio->painter->begin(studio, error) && start_drawing(self, 0, error);
}

static bool draw_rows(const PassStage *self, const Strip *strip, Error *error) {
    if ((strip->rows.first == 0 && !begin_frame(self, error)) || !read_back(self, strip, error))
        return false;
    if (strip->rows.end == self->pass->output.height)
        note_blank(self->studio);
    return true;
}

typedef bool Task(const PassStage *self, const Strip *strip, Error *error);

static DeviceNeeds needs_of(const Studio *studio) {
    Shape input = studio->pass->input, output = studio->pass->output;
    DeviceNeeds needs = {MAX(MAX(input.width, input.height), MAX(output.width, output.height)),
                         output.format.depth > 8, input.format.depth > 8};
    studio->painter->add_needs(studio, &needs);
    needs.draws_floats |= needs.filters_floats;
    return needs;
}

// The first frame settles the device, as what is kept on it must last.
static bool on_device(Task *task, const PassStage *self, const Strip *strip, Error *error) {
    Studio *studio = self->studio;
    if (!studio->context)
        studio->context = engine_context(studio->engine, needs_of(studio), error);
    if (!studio->context || !engine_acquire(studio->engine, studio->context, error))
        return false;
    bool ok = task(self, strip, error);
    engine_release(studio->engine, studio->context);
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
    const Painter *painter = painters[render->kind];
    Studio *studio = self->studio =
        sequence_keep(sequence, self->pass->step, painter->size, release_studio, error);
    if (!studio)
        return 0;
    studio->painter = painter;
    studio->engine = self->setting.engine;
    studio->pass = self->pass;
    studio->render = render;
    studio->sequence = sequence;
    // An input that is whole in memory is the same in every frame.
    bool is_still = sequence->is_still && stage->inputs[0]->pixels;
    studio->image_is_new = !(is_still && studio->holds_still);
    studio->holds_still = is_still;
    studio->is_blank = true;
    if (!studio->image_is_new)
        return 1;
    put_upload_first(self, stages);
    return 2;
}
