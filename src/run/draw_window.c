#include "run/draw.h"

static bool draw_tile(Drawing *drawing, const Easel *easel, Tile tile) {
    const Tiling *tiling = &drawing->tiling;
    const Pass *pass = &drawing->pass;
    Edge edge = pass_window(pass).edge;
    // Whole fragments' worth, even where the tile ends inside one.
    Grid fragments = tile_fragments(drawing, tile);
    Grid grid = {
        divide_up(axis_extent(tiling->x, fragments.width * tiling->pack), tiling->input.pack),
        axis_extent(tiling->y, fragments.height * tiling->targets), tiling->input.words};
    uint8_t *texels = tile_buffer(drawing, grid, easel->error);
    if (!texels)
        return false;
    const uint8_t *rows[MAX_TILE_SIDE];
    for (int y = 0; y < grid.height; y++) {
        int source = axis_source(tiling->y, tile.rows, y, pass->input.height, edge);
        rows[y] = source < 0 ? NULL : row_at(easel->strip.input, source);
    }
    bool translucent = texels_gather(tiling->input, grid, rows,
                                     (Stretch){tiling->x, tile.columns, pass->input.width, edge},
                                     tile_looks_at_alpha(drawing), texels);
    Program *program = tile_begin(drawing, easel, tile, tile_input_kind(drawing, translucent));
    if (!program)
        return false;
    program_upload(program, INPUT_TILE, grid, texels);
    return tile_finish(drawing, easel, tile, program);
}

bool draw_window(Drawing *drawing, const Easel *easel, Tile part) {
    int width = drawing->tiling.x.length;
    int height = drawing->tiling.y.length;
    for (int y = part.rows.first; y < part.rows.end; y += height)
        for (int x = part.columns.first; x < part.columns.end; x += width)
            if (!draw_tile(drawing, easel,
                           (Tile){{x, MIN(x + width, part.columns.end)},
                                  {y, MIN(y + height, part.rows.end)}}))
                return false;
    return true;
}
