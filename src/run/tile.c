#include "run/tile.h"

#include "gpu/readback.h"

#include <stdlib.h>

void drawing_free(Drawing *drawing) {
    for (int i = 0; i < INPUT_KINDS; i++)
        free(drawing->sources[i]);
}

Grid tile_fragments(const Drawing *drawing, Tile tile) {
    const Tiling *tiling = &drawing->tiling;
    bool is_turned = pass_is_turned(&drawing->pass);
    return (Grid){divide_up(span_length(is_turned ? tile.rows : tile.columns), tiling->pack),
                  divide_up(span_length(is_turned ? tile.columns : tile.rows), tiling->targets),
                  tiling->output.words};
}

static size_t buffer_size(Grid grid) {
    return grid_row_bytes(grid) * grid.height + TEXELS_SLACK;
}

uint8_t *tile_buffer(const Drawing *drawing, Grid grid, Error *error) {
    return engine_buffer(drawing->engine, drawing->seat, buffer_size(grid), error);
}

static bool always_reads_alpha(const Pass *pass) {
    return pass->effects[0]->kind == EFFECT_PIXEL ||
           pass->effects[0]->alpha_use == ALPHA_EVERYWHERE;
}

bool tile_looks_at_alpha(const Drawing *drawing) {
    const Pass *pass = &drawing->pass;
    return pass->input.format.alpha && !always_reads_alpha(pass) &&
           pass->effects[0]->alpha_use != ALPHA_NOWHERE;
}

InputKind tile_input_kind(const Drawing *drawing, bool saw_translucent) {
    const Pass *pass = &drawing->pass;
    return saw_translucent || (pass->input.format.alpha && always_reads_alpha(pass))
               ? INPUT_TRANSLUCENT
               : INPUT_OPAQUE;
}

static void set_uniforms(Program *program, const Pass *pass) {
    for (int effect = 0; effect < pass->effect_count; effect++) {
        const Uniform *uniforms = pass->effects[effect]->uniforms;
        for (int i = 0; i < MAX_UNIFORMS && uniforms[i].name; i++) {
            char name[64];
            glsl_uniform_name(effect, &uniforms[i], name, sizeof name);
            program_set(program, name, uniforms[i].values, uniforms[i].count, uniforms[i].checksum);
        }
    }
}

Program *tile_begin(Drawing *drawing, const Easel *easel, Tile tile, InputKind input) {
    char **source = &drawing->sources[input];
    if (!*source)
        *source = glsl_assemble(&drawing->pass, &drawing->tiling, input, easel->error);
    Program *program =
        *source ? program_use(easel->context, glsl_file("cover"), *source, easel->error) : NULL;
    if (!program ||
        !program_aim(program, tile_fragments(drawing, tile), drawing->tiling.targets, easel->error))
        return NULL;
    set_uniforms(program, &drawing->pass);
    program_set(program, "tile_corner", (int32_t[]){tile.columns.first, tile.rows.first, 0, 0}, 4,
                0);
    return program;
}

// No step ends with a turned pass and reads its centre, so this is never turned.
static bool upload_aside(const Drawing *drawing, const Easel *easel, Tile tile, Program *program,
                         Grid grid) {
    grid.words = drawing->tiling.aside.words;
    uint8_t *texels = tile_buffer(drawing, grid, easel->error);
    if (!texels)
        return false;
    const uint8_t *rows[4 * MAX_TILE_SIDE];
    for (int y = 0; y < grid.height; y++)
        rows[y] =
            y < span_length(tile.rows) ? row_at(easel->strip.aside, tile.rows.first + y) : NULL;
    texels_gather(drawing->tiling.aside, grid, rows, stretch_of(tile.columns), false, texels);
    program_upload(program, INPUT_ASIDE, grid, texels);
    return true;
}

static Grid all_targets(const Drawing *drawing, Tile tile) {
    Grid grid = tile_fragments(drawing, tile);
    grid.height *= drawing->tiling.targets;
    return grid;
}

static void copy_to_strip(const Drawing *drawing, const Strip *strip, Tile tile,
                          const uint8_t *texels) {
    const Pass *pass = &drawing->pass;
    Targets targets = {drawing->tiling.output, tile_fragments(drawing, tile),
                       drawing->tiling.targets, texels};
    size_t stride = row_bytes(pass->output.format, pass->output.width);
    (pass_is_turned(pass) ? texels_scatter_turned : texels_scatter)(
        targets, span_length(tile.columns), span_length(tile.rows),
        strip->output + (tile.rows.first - strip->rows.first) * stride +
            row_bytes(pass->output.format, tile.columns.first),
        stride);
}

bool tile_collect_last(const Easel *easel) {
    const Returning *last = easel->returning;
    if (!last || !last->drawing)
        return true;
    const uint8_t *texels =
        readback_wait(easel->context, last->buffer,
                      buffer_size(all_targets(last->drawing, last->tile)), easel->error);
    if (texels)
        copy_to_strip(last->drawing, &easel->strip, last->tile, texels);
    return texels && readback_end(easel->context, easel->error);
}

bool tile_finish(const Drawing *drawing, const Easel *easel, Tile tile, Program *program) {
    Grid grid = all_targets(drawing, tile);
    if (drawing->pass.aside.width > 0 && !upload_aside(drawing, easel, tile, program, grid))
        return false;
    program_submit(program);
    if (easel->returning) {
        Returning next = {drawing, tile, !easel->returning->buffer};
        bool ok =
            readback_start(easel->context, program, next.buffer, buffer_size(grid), easel->error) &&
            tile_collect_last(easel);
        *easel->returning = next;
        return ok;
    }
    uint8_t *texels = tile_buffer(drawing, grid, easel->error);
    if (!texels || !program_collect(program, texels, easel->error))
        return false;
    copy_to_strip(drawing, &easel->strip, tile, texels);
    return true;
}
