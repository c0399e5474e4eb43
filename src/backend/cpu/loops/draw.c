#include "backend/cpu/loops/loops.h"

bool WITH_ISA(cpu_draw, ISA)(void *scratch, const Tile *tile, Error *error) {
    TileDraw draw; // its buffers are too large to clear
    draw.tile = tile;
    draw.first = tile->pass->effects[0];
    draw.width = rectangle_width(tile->area);
    draw.scratch = scratch;
    draw.error = error;
    finish_prepare(&draw);
    switch (shader_infos[tile->variant.shader].kind) {
    case KIND_NONE:
    case KIND_PIXEL:
        for (int y = 0; y < tile->input.height; y++)
            finish_stored(&draw, y, tile->input.rows[y]);
        return true;
    case KIND_MEAN: return draw_mean(&draw);
    case KIND_WARP: draw_warp(&draw); return true;
    case KIND_COLOR_SUMS:
    case KIND_WEIGHT: return draw_color_sums(&draw);
    default: return draw_window(&draw);
    }
}
