#include "plan/warp_tiles.h"
#include "run/draw.h"

void resident_free(void *kept) {
    Resident *resident = kept;
    Error ignored;
    if (!resident->engine || !engine_acquire(resident->engine, &ignored))
        return;
    texture_free(&resident->texture);
    engine_release(resident->engine, FIRST_SEAT);
}

static Grid grid_of(const Drawing *drawing, Rectangle box) {
    return (Grid){rectangle_width(box), rectangle_height(box), drawing->tiling.input.words};
}

static uint8_t *gather(const Drawing *drawing, const Easel *easel, Rectangle box,
                       bool *is_translucent) {
    Grid grid = grid_of(drawing, box);
    uint8_t *texels = tile_buffer(drawing, grid, easel->error);
    const uint8_t *rows[MAX_TILE_SIDE];
    for (int y = 0; y < grid.height; y++)
        rows[y] = row_at(easel->strip.input, box.top + y);
    if (texels &&
        texels_gather(drawing->tiling.input, grid, rows, stretch_of((Span){box.left, box.right}),
                      tile_looks_at_alpha(drawing), texels))
        *is_translucent = true;
    return texels;
}

static bool move_in(const Drawing *drawing, const Easel *easel, Resident *resident) {
    enum { ROWS = 64 };
    Shape source = drawing->pass.input;
    resident->engine = drawing->engine;
    texture_bind(easel->context, &resident->texture, INPUT_TILE,
                 grid_of(drawing, (Rectangle){0, 0, source.width, source.height}));
    for (int y = 0; y < source.height; y += ROWS) {
        Rectangle band = {0, y, source.width, MIN(y + ROWS, source.height)};
        const uint8_t *texels = gather(drawing, easel, band, &resident->is_translucent);
        if (!texels)
            return false;
        texture_write(easel->context, y, grid_of(drawing, band), texels);
    }
    return true;
}

static void set_uniforms(Program *program, const Pass *pass, Rectangle part, Rectangle held) {
    WarpUniforms uniforms = warp_uniforms(&pass->effects[0]->warp, pass->input, part, held);
    program_set(program, "warp_edges", uniforms.edges[0], 6 * 4, 0);
    program_set(program, "warp_place", uniforms.place[0], 6 * 4, 0);
    program_set(program, "warp_frame", uniforms.frame, 4, 0);
    program_set(program, "warp_tent", uniforms.tent, 4, 0);
    program_set(program, "warp_matrix", uniforms.matrix[0], 3 * 4, 0);
}

static bool draw_tile(Drawing *drawing, const Easel *easel, Rectangle part, Rectangle box,
                      Resident *resident) {
    Tile tile = {{part.left, part.right}, {part.top, part.bottom}};
    if (rectangle_is_empty(box)) {
        Program *program = tile_begin(drawing, easel, tile, INPUT_OUT_OF_SIGHT);
        return program && tile_finish(drawing, easel, tile, program);
    }
    Shape source = drawing->pass.input;
    // Only at a horizon can a single pixel see more than fits.
    Rectangle held = resident
                         ? (Rectangle){0, 0, source.width, source.height}
                         : rectangle_clip(box, box.left + MAX_TILE_SIDE, box.top + MAX_TILE_SIDE);
    bool is_translucent = resident && resident->is_translucent;
    const uint8_t *texels = resident ? NULL : gather(drawing, easel, held, &is_translucent);
    Program *program = resident || texels ? tile_begin(drawing, easel, tile,
                                                       tile_input_kind(drawing, is_translucent))
                                          : NULL;
    if (!program)
        return false;
    if (resident)
        texture_bind(easel->context, &resident->texture, INPUT_TILE, resident->texture.grid);
    else
        program_upload(program, INPUT_TILE, grid_of(drawing, held), texels);
    set_uniforms(program, &drawing->pass, part, held);
    return tile_finish(drawing, easel, tile, program);
}

static bool is_small_enough(const Drawing *drawing, Rectangle part, Rectangle box,
                            bool is_resident) {
    int width = rectangle_width(part);
    int height = rectangle_height(part);
    int side = drawing->tiling.side;
    if (width == 1 && height == 1)
        return true;
    if (MAX(divide_up(width, drawing->tiling.pack), height) > side)
        return false;
    return rectangle_is_empty(box) ||
           (MAX(width, height) <= MAX_WARP_TILE &&
            width * height * pass_taps(&drawing->pass) <= MAX_DRAW_WORK &&
            (is_resident || MAX(rectangle_width(box), rectangle_height(box)) <= side));
}

bool draw_warp(Drawing *drawing, const Easel *easel, Tile part, Resident *resident) {
    if (resident && !resident->engine && !move_in(drawing, easel, resident))
        return false;
    // Parts are halved until they will do. Each halving of a side of 2^24 leaves one waiting.
    Rectangle waiting[2 * 25] = {
        {part.columns.first, part.rows.first, part.columns.end, part.rows.end}};
    for (int count = 1; count > 0;) {
        Rectangle next = waiting[--count];
        Rectangle box = warp_source_box(&drawing->pass.effects[0]->warp, drawing->pass.input, next);
        if (is_small_enough(drawing, next, box, resident)) {
            if (!draw_tile(drawing, easel, next, box, resident))
                return false;
            continue;
        }
        Rectangle *second = &waiting[count++];
        Rectangle *first = &waiting[count++];
        *first = *second = next;
        if (rectangle_width(next) >= rectangle_height(next))
            first->right = second->left = (next.left + next.right) / 2;
        else
            first->bottom = second->top = (next.top + next.bottom) / 2;
    }
    return true;
}
