#include "run/tiled_stage.h"

#include "filter/region.h"

// The most that a source may take of the device's memory from frame to frame.
#define MAX_RESIDENT_BYTES (1024 * MIB)

static bool set_up(PassStage *self, Seat seat, Error *error) {
    Desk *desk = &self->desks[seat];
    const PassSetting *setting = &self->setting;
    const DeviceInfo *device = engine_device(setting->engine, error);
    if (!device)
        return false;
    DeviceLimits limits = {
        .max_texture_side = setting->tuning.max_texture_side ? setting->tuning.max_texture_side
                                                             : device->max_texture_side,
        .max_targets = device->max_targets,
        .is_software = device->is_software,
        .reads_only_rgba = device->is_gles,
    };
    // Without packing, the software renderer stands in for a GPU in the tests.
    desk->overlaps = !device->is_software || setting->tuning.packing == PACKING_NEVER;
    TilingJob job = {self->strip_rows, setting->tuning.packing, setting->images};
    const Pass *pass = self->pass;
    for (CellKind kind = 0; kind < CELL_KINDS; kind++) {
        if (!pass_has_cells(pass, kind))
            continue;
        Pass drawn = pass_for_cells(pass, kind);
        desk->drawings[kind] =
            (Drawing){setting->engine, seat, drawn, .tiling = tiling_choose(&drawn, job, limits)};
    }
    Grid source = {pass->input.width, pass->input.height,
                   desk->drawings[CELL_USUAL].tiling.input.words};
    if (MAX(source.width, source.height) > limits.max_texture_side ||
        grid_row_bytes(source) * source.height > MAX_RESIDENT_BYTES)
        desk->resident = NULL;
    return true;
}

static bool draw_part(Desk *desk, Easel easel, CellKind kind, Tile part) {
    Drawing *drawing = &desk->drawings[kind];
    if (kind != CELL_USUAL && easel.strip.aside)
        easel.strip.input = easel.strip.aside;
    switch (drawing->pass.effects[0]->kind) {
    case EFFECT_SWEEP: return draw_sweep(drawing, &easel, part, &desk->bands);
    case EFFECT_WARP: return draw_warp(drawing, &easel, part, desk->resident);
    default: return draw_window(drawing, &easel, part);
    }
}

// Only a wrapped edge leads to pixels that are not near anyway.
static Span around_cell(int first, int length, const Effect *stand_in) {
    Span span = {first - stand_in->stands_in_within,
                 MIN(first + CELL_SIDE, length) + stand_in->stands_in_within};
    return stand_in->window.edge == EDGE_WRAP ? span
                                              : (Span){MAX(span.first, 0), MIN(span.end, length)};
}

static bool is_alpha_even(const Pass *pass, const RowStore *image, int left, int top) {
    Shape shape = pass->aside;
    Span columns = around_cell(left, shape.width, pass->stand_in);
    Span rows = around_cell(top, shape.height, pass->stand_in);
    const uint8_t *like = row_at(image, top) + row_bytes(shape.format, left);
    for (int y = rows.first; y < rows.end; y++) {
        const uint8_t *row = row_at(image, edge_apply(EDGE_WRAP, y, shape.height));
        for (int x = columns.first, count = 0; x < columns.end; x += count) {
            int from = edge_apply(EDGE_WRAP, x, shape.width);
            count = MIN(columns.end - x, shape.width - from);
            if (!pixels_share_alpha(row + row_bytes(shape.format, from), count, shape.format, like))
                return false;
        }
    }
    return true;
}

static CellKind kind_of_cell(const Pass *pass, const Easel *easel, int left, int top) {
    if (pass_has_cells(pass, CELL_OUTSIDE_REGION) &&
        !regions_touch(pass->effects[0], (Rectangle){left, top, left + CELL_SIDE, top + CELL_SIDE}))
        return CELL_OUTSIDE_REGION;
    return pass->stand_in && !is_alpha_even(pass, easel->strip.aside, left, top) ? CELL_UNEVEN_ALPHA
                                                                                 : CELL_USUAL;
}

// Draws the runs of like cells in `rows`, which are part of one row of cells.
static bool draw_cells(const Pass *pass, Desk *desk, const Easel *easel, Span rows) {
    int top = rows.first / CELL_SIDE * CELL_SIDE;
    int width = pass->output.width;
    CellKind kind = kind_of_cell(pass, easel, 0, top);
    for (int first = 0, end = CELL_SIDE; first < width; end += CELL_SIDE) {
        CellKind next = end < width ? kind_of_cell(pass, easel, end, top) : CELL_KINDS;
        if (next == kind)
            continue;
        if (!draw_part(desk, *easel, kind, (Tile){{first, MIN(end, width)}, rows}))
            return false;
        first = end;
        kind = next;
    }
    return true;
}

static bool draw_rows(const Pass *pass, Desk *desk, const Easel *easel) {
    Span rows = easel->strip.rows;
    if (!pass_has_cells(pass, CELL_UNEVEN_ALPHA) && !pass_has_cells(pass, CELL_OUTSIDE_REGION))
        return draw_part(desk, *easel, CELL_USUAL,
                         (Tile){{0, desk->drawings[CELL_USUAL].pass.output.width}, rows});
    for (int y = rows.first; y < rows.end; y = round_up(y + 1, CELL_SIDE))
        if (!draw_cells(pass, desk, easel, (Span){y, MIN(round_up(y + 1, CELL_SIDE), rows.end)}))
            return false;
    return true;
}

static bool draw_strip(void *shared, const Strip *strip, Error *error) {
    PassStage *self = shared;
    Engine *engine = self->setting.engine;
    Seat seat = FIRST_SEAT;
    Context *context =
        self->seats > 1 ? engine_acquire_any(engine, &seat, error) : engine_acquire(engine, error);
    if (!context)
        return false;
    Desk *desk = &self->desks[seat];
    bool ok = desk->drawings[CELL_USUAL].engine || set_up(self, seat, error);
    Returning returning = {0};
    Easel easel = {context, *strip, error, desk->overlaps ? &returning : NULL};
    ok = ok && draw_rows(self->pass, desk, &easel) && tile_collect_last(&easel);
    engine_release(engine, seat);
    return ok;
}

static Span all_rows(const void *self, Span rows) {
    (void)rows;
    return (Span){0, ((const PassStage *)self)->pass->input.height};
}

bool tiled_stage_make(PassStage *self, Stage *stage, Error *error) {
    stage->name = "draw";
    stage->concurrency = STAGE_DRAWS;
    stage->seats = self->seats = engine_seats(self->setting.engine);
    stage->run = draw_strip;
    stage->would_wait = pass_stage_would_wait;
    Sequence *sequence = self->setting.sequence;
    // An input that is whole in memory is the same in every frame.
    if (self->pass->effects[0]->kind != EFFECT_WARP || !sequence->is_still ||
        !stage->inputs[0]->pixels)
        return true;
    stage->needs[0] = all_rows;
    stage->seats = self->seats = 1;
    self->desks[FIRST_SEAT].resident =
        sequence_keep(sequence, self->pass->step, sizeof(Resident), resident_free, error);
    return self->desks[FIRST_SEAT].resident != NULL;
}
