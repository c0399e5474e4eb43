#include "run/render_stage.h"

#include "run/rgba_rows.h"
#include "run/studio.h"

static const Painter *const painters[] = {
    [RENDER_SCENE] = &scene_painter, [RENDER_SHADER] = &shader_painter};

static void release_studio(void *kept) {
    Studio *studio = kept;
    Error ignored;
    if (!studio->context || !engine_acquire(studio->engine, &ignored))
        return;
    studio->painter->release(studio);
    surface_free(&studio->image);
    surface_free(&studio->strip);
    engine_release(studio->engine, FIRST_SEAT);
}

static bool is_transparent(const uint8_t *row, Shape shape) {
    static const uint16_t nothing[4];
    return shape.format.alpha &&
           pixels_share_alpha(row, shape.width, shape.format, (const uint8_t *)nothing);
}

static Opacity opacity_of(const RowStore *rows, Shape shape) {
    Opacity opacity = {true, shape.format.alpha};
    for (int y = 0; shape.format.alpha && y < shape.height; y++) {
        const uint8_t *row = row_at(rows, y);
        opacity.is_opaque =
            opacity.is_opaque && pixels_share_alpha(row, shape.width, shape.format, NULL);
        opacity.is_transparent = opacity.is_transparent && is_transparent(row, shape);
    }
    return opacity;
}

static bool begin_frame(const PassStage *self, const RowStore *input, Error *error) {
    Studio *studio = self->studio;
    Shape output = self->pass->output;
    if (studio->image_is_new) {
        studio->opacity = opacity_of(input, self->pass->input);
        if (!studio_upload(studio, &studio->image, self->pass->input, input, error))
            return false;
    }
    // A strip is a window on the whole result, and a viewport is no larger than a texture.
    int most = engine_device(studio->engine, error)->max_texture_side;
    if (MAX(output.width, output.height) > most)
        return FAIL(error, ERROR_DEVICE, "%dx%d is too large: a side may have at most %d pixels",
                    output.width, output.height, most);
    SurfaceShape strip = {output.width, self->strip_rows, surface_depth_for(output.format), false};
    return surface_shape(studio->context, &studio->strip, strip, error);
}

static bool read_back(Studio *studio, const Strip *strip, Error *error) {
    Shape output = studio->pass->output;
    int count = span_length(strip->rows);
    size_t size = row_bytes((PixelFormat){3, true, output.format.depth}, output.width);
    uint8_t *rgba = engine_buffer(studio->engine, FIRST_SEAT, size * count, error);
    if (!rgba || !surface_read(studio->context, &studio->strip, (Span){0, count}, rgba, error))
        return false;
    for (int y = 0; y < count; y++) {
        uint8_t *row = strip->output + row_bytes(output.format, output.width) * y;
        rgba_to_row(rgba + size * (studio->render->is_bottom_up ? count - 1 - y : y), output.format,
                    output.width, row);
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

static bool draw_rows(const PassStage *self, const Strip *strip, Error *error) {
    Studio *studio = self->studio;
    Span rows = strip->rows;
    int height = self->pass->output.height;
    if (rows.first == 0 && !begin_frame(self, strip->input, error))
        return FAIL_IN(error, "--%s", studio->render->step->kind->name);
    Span drawn =
        studio->render->is_bottom_up ? (Span){height - rows.end, height - rows.first} : rows;
    if ((rows.first == 0 && !studio->painter->begin(studio, error)) ||
        !studio->painter->draw(studio, drawn, error) || !read_back(studio, strip, error))
        return false;
    if (rows.end == height)
        note_blank(studio);
    return true;
}

static bool render_strip(void *shared, const Strip *strip, Error *error) {
    const PassStage *self = shared;
    Context *context = engine_acquire(self->setting.engine, error);
    if (!context)
        return false;
    self->studio->context = context;
    bool ok = draw_rows(self, strip, error);
    engine_release(self->setting.engine, FIRST_SEAT);
    return ok;
}

bool render_stage_make(PassStage *self, Stage *stage, Error *error) {
    stage->name = "draw";
    stage->concurrency = STAGE_DRAWS;
    stage->seats = self->seats = 1;
    stage->run = render_strip;
    stage->would_wait = pass_stage_would_wait;
    Sequence *sequence = self->setting.sequence;
    const Render *render = self->pass->effects[0]->render;
    const Painter *painter = painters[render->kind];
    Studio *studio = self->studio =
        sequence_keep(sequence, self->pass->step, painter->size, release_studio, error);
    if (!studio)
        return false;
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
    return true;
}
