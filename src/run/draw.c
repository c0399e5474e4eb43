#include "run/draw.h"

#include "plan/glsl.h"
#include "run/texels.h"

#include <stdlib.h>

static bool assemble(Drawing *drawing, Error *error) {
    const DeviceInfo *device = engine_device(drawing->engine, error);
    if (!device)
        return false;
    DeviceLimits limits = {
        .max_texture_side =
            drawing->max_texture_side ? drawing->max_texture_side : device->max_texture_side,
        .max_targets = device->max_targets,
        .is_software = device->is_software,
        .reads_only_rgba = device->is_gles,
    };
    drawing->tiling = tiling_choose(drawing->pass, drawing->job, limits);
    for (int translucent = 0; translucent <= drawing->pass->input.alpha; translucent++) {
        drawing->sources[translucent] =
            glsl_assemble(drawing->pass, &drawing->tiling, translucent, error);
        if (!drawing->sources[translucent])
            return false;
    }
    return true;
}

static void set_uniforms(Program *program, const Pass *pass) {
    for (int effect = 0; effect < pass->effect_count; effect++) {
        const Uniform *uniforms = pass->effects[effect].uniforms;
        for (int i = 0; i < MAX_UNIFORMS && uniforms[i].name; i++) {
            char name[64];
            glsl_uniform_name(effect, &uniforms[i], name, sizeof name);
            program_set(program, name, uniforms[i].values, uniforms[i].count, uniforms[i].checksum);
        }
    }
}

static bool draw_tile(const Drawing *drawing, Context *context, const Tile *tile,
                      const RowStore *input, uint8_t *output, Error *error) {
    uint8_t *texels = engine_buffer(drawing->engine, tile_buffer_size(tile), error);
    if (!texels)
        return false;
    bool translucent = tile_gather(tile, input, texels);
    Program *program =
        program_use(context, glsl_file("cover"), drawing->sources[translucent], error);
    if (!program)
        return false;
    set_uniforms(program, drawing->pass);
    program_set(program, "tile_corner", (int32_t[]){tile->columns.first, tile->rows.first, 0, 0}, 4,
                0);
    if (!program_submit(program, tile_input_grid(tile), texels, tile_output_grid(tile),
                        tile->tiling->targets, error) ||
        !program_collect(program, texels, error))
        return false;
    tile_scatter(tile, texels, output);
    return true;
}

static bool draw_strip(void *self, const Strip *strip, Error *error) {
    Drawing *drawing = self;
    if (strip->rows.first == 0 && !assemble(drawing, error))
        return false;
    Context *context = engine_acquire(drawing->engine, error);
    if (!context)
        return false;
    const Tiling *tiling = &drawing->tiling;
    int width = drawing->job.width;
    Tile tile = {drawing->pass, tiling, width, drawing->job.height, {0}, {0}};
    bool ok = true;
    for (int y = strip->rows.first; ok && y < strip->rows.end; y += tiling->y.length) {
        tile.rows = (Span){y, MIN(y + tiling->y.length, strip->rows.end)};
        uint8_t *output =
            strip->output + (y - strip->rows.first) * row_bytes(drawing->pass->output, width);
        for (int x = 0; ok && x < width; x += tiling->x.length) {
            tile.columns = (Span){x, MIN(x + tiling->x.length, width)};
            ok = draw_tile(drawing, context, &tile, strip->input, output, error);
        }
    }
    engine_release(drawing->engine);
    return ok;
}

static Span rows_needed(const void *self, Span rows) {
    const Drawing *drawing = self;
    return tiling_rows_needed(drawing->pass, rows, drawing->job.height);
}

static bool would_wait(void *self) {
    return engine_is_busy(((Drawing *)self)->engine);
}

Stage drawing_stage(Drawing *drawing) {
    return (Stage){
        .name = "draw",
        .concurrency = STAGE_DRAWS,
        .height = drawing->job.height,
        .strip_rows = drawing->job.strip_rows,
        .row_bytes = row_bytes(drawing->pass->output, drawing->job.width),
        .self = drawing,
        .needs = rows_needed,
        .run = draw_strip,
        .would_wait = would_wait,
    };
}

void drawing_free(Drawing *drawing) {
    free(drawing->sources[0]);
    free(drawing->sources[1]);
}
