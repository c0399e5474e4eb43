#include "pipeline/pass_stage.h"

#include "image/orient.h"
#include "image/place.h"
#include "pipeline/render/render_stage.h"

// A strip of this size makes margins and locking cheap, and still stays in the cache.
#define STRIP_BYTES (192 * KIB)
#define MOST_STRIP_BYTES (12 * MIB)
// A draw through EGL has a fixed cost, so strips for EGL are this many times as high.
enum { EGL_STRIP_FACTOR = 4 };

// JPEG's MCUs are up to 16 rows high, and the CPU backend transposes 16 rows at a time.
enum { STRIP_MULTIPLE = 16 };

int strip_rows_for(Shape shape, Tuning tuning) {
    if (tuning.strip_rows)
        return MIN(tuning.strip_rows, shape.height);
    size_t row_size = row_bytes(shape.format, shape.width);
    size_t rows = roundup(CLAMP(STRIP_BYTES / row_size, 1, 1024), STRIP_MULTIPLE);
    return (int)CLAMP(MOST_STRIP_BYTES / row_size, 1, MIN(rows, (size_t)shape.height));
}

static int choose_strip_rows(const PassStage *self, const Stage *input) {
    const Pass *pass = self->pass;
    Shape shape = pass->output;
    shape.format.depth = 8;
    int rows = strip_rows_for(shape, self->setting.tuning);
    EffectKind kind = pass->effects[0]->kind;
    if (self->setting.tuning.strip_rows || effect_only_moves(pass->effects[0]))
        return rows;
    // A strip should not wait for many of its input's.
    int64_t alike = (int64_t)input->strip_rows * shape.height / pass->input.height;
    if (self->is_for_egl || kind == EFFECT_RENDER)
        rows *= EGL_STRIP_FACTOR;
    else if (kind == EFFECT_WARP) // square tiles waste the least of a rotated source
        rows *= 2;
    else
        rows = (int)MIN(roundup(MAX(alike, 1), STRIP_MULTIPLE), rows);
    return MIN(rows, shape.height);
}

static Span rows_needed(const void *self, Span rows) {
    return pass_rows_needed(((const PassStage *)self)->pass, rows);
}

static Span second_rows_needed(const void *self, Span rows) {
    return pass_second_rows_needed(((const PassStage *)self)->pass, rows);
}

static bool turn_strip(void *self, const Strip *strip, Error *error) {
    (void)error;
    const Pass *pass = ((const PassStage *)self)->pass;
    Orienting orienting = {pass->effects[0]->orientation, pass->input.width, pass->input.height,
                           pixel_bytes(pass->input.format)};
    orient_rows(&orienting, strip->input, strip->rows, strip->output);
    return true;
}

static bool place_strip(void *self, const Strip *strip, Error *error) {
    (void)error;
    const Pass *pass = ((const PassStage *)self)->pass;
    place_rows(&pass->effects[0]->place, pass->input, strip->input, pass->output, strip->rows,
               strip->output);
    return true;
}

static bool draw_strip(void *self, const Strip *strip, Error *error) {
    const PassStage *stage = self;
    StripRequest request = {&stage->tiling, stage->is_for_egl, stage->setting.tuning, strip->input,
                            strip->second,  strip->rows,       strip->output};
    return engine_draw(stage->setting.engine, &request, error);
}

static bool make_tiled_stage(PassStage *self, Stage *stage, Error *error) {
    stage->name = "draw";
    stage->run = draw_strip;
    stage->would_wait = self->is_for_egl ? pass_stage_would_wait : NULL;
    return tiling_make(&self->tiling, self->pass, error);
}

int pass_stage_make(PassStage *self, const Pass *pass, const PassSetting *setting,
                    const Stage *const inputs[STAGE_INPUTS], Stage stages[PASS_STAGES],
                    Error *error) {
    Stage *stage = stages;
    *self = (PassStage){pass, *setting,
                        .is_for_egl = effect_is_tiled(pass->effects[0]) &&
                                      engine_assign(setting->engine, pass)};
    self->strip_rows = choose_strip_rows(self, inputs[0]);
    *stage = (Stage){
        .name = "move",
        .concurrency = STAGE_PARALLEL,
        .height = pass->output.height,
        .strip_rows = self->strip_rows,
        .row_bytes = row_bytes(pass->output.format, pass->output.width),
        .self = self,
        .inputs = {inputs[0], inputs[1]},
        .needs = {rows_needed, second_rows_needed},
    };
    const Effect *first = pass->effects[0];
    switch (first->kind) {
    case EFFECT_RENDER: return render_stage_make(self, stages, error);
    case EFFECT_TURN: stage->run = turn_strip; return 1;
    case EFFECT_PLACE: stage->run = place_strip; return 1;
    case EFFECT_IMAGE: stage->pixels = (uint8_t *)first->pixels; return 1;
    default: return make_tiled_stage(self, stage, error) ? 1 : 0;
    }
}

void pass_stage_free(PassStage *self) {
    tiling_free(&self->tiling);
}
