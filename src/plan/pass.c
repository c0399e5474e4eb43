#include "plan/pass.h"

#include "image/orient.h"
#include "plan/warp_tiles.h"

#include <math.h>

Window pass_window(const Pass *pass) {
    const Effect *first = pass->effects[0];
    return first->kind == EFFECT_WINDOW ? first->window
                                        : (Window){1, 1, 1, EDGE_REPEAT, READ_BY_TAP};
}

bool pass_is_turned(const Pass *pass) {
    return pass->effects[0]->kind == EFFECT_SWEEP && pass->effects[0]->sweep.of_columns;
}

int pass_taps(const Pass *pass) {
    const Effect *first = pass->effects[0];
    if (first->kind == EFFECT_WARP)
        return 4 * (int)ceil(first->warp.radius[0]) * (int)ceil(first->warp.radius[1]);
    if (first->kind != EFFECT_SWEEP)
        return pass_window(pass).width * pass_window(pass).height;
    int length = pass_is_turned(pass) ? pass->output.width : pass->output.height;
    return (int)(first->sweep.starts[length] / length);
}

static Shape as_gray(Shape shape) {
    return (Shape){shape.width * shape.format.colors, shape.height, {1, false, shape.format.depth}};
}

// The same pass; but one that treats all samples of a column alike takes them for gray pixels,
// which fill texels better.
static Pass pass_as_drawn(const Pass *pass) {
    const Effect *first = pass->effects[0];
    Pass result = *pass;
    if (first->blending != BLEND_NONE && first->kind != EFFECT_WARP && !pass_is_turned(pass) &&
        pass_window(pass).width == 1 && pass->effect_count == 1 && first->rectangles == 0 &&
        pass->aside.width == 0 && !pass->input.format.alpha && !pass->output.format.alpha &&
        pass->input.format.colors == pass->output.format.colors) {
        result.input = as_gray(pass->input);
        result.output = as_gray(pass->output);
    }
    return result;
}

bool pass_has_cells(const Pass *pass, CellKind kind) {
    const Effect *first = pass->effects[0];
    return kind == CELL_USUAL ||
           (kind == CELL_UNEVEN_ALPHA ? pass->stand_in != NULL
                                      : first->kind != EFFECT_PIXEL && first->rectangles > 0);
}

Pass pass_for_cells(const Pass *pass, CellKind kind) {
    static const Effect keep = {.shader = "keep"};
    if (kind == CELL_USUAL)
        return pass_as_drawn(pass);
    Pass result = *pass;
    result.input = pass->aside.width > 0 ? pass->aside : pass->input;
    result.aside = (Shape){0};
    result.effects[0] = kind == CELL_UNEVEN_ALPHA ? pass->stand_in : &keep;
    result.stand_in = NULL;
    result.keeps_hidden_color &= kind == CELL_UNEVEN_ALPHA;
    return result;
}

static Span rows_around(Span rows, int reach, Edge edge, int height) {
    // The top needs the last rows, and the bottom needs the first.
    if (edge == EDGE_WRAP && reach > 0)
        return (Span){0, height};
    return span_around(rows, reach, height);
}

static Span rows_of_warp(const Pass *pass, Span rows) {
    const Warp *warp = &pass->effects[0]->warp;
    Rectangle part = {0, rows.first, pass->output.width, rows.end};
    Rectangle now = warp_source_box(warp, pass->input, part);
    part.bottom = pass->output.height;
    Rectangle ever = warp_source_box(warp, pass->input, part);
    // A row to spare, as a tile's box is worked out with other roundings.
    return (Span){rectangle_is_empty(ever) ? pass->input.height : MAX(ever.top - 1, 0),
                  rectangle_is_empty(now) ? 0 : MIN(now.bottom + 1, pass->input.height)};
}

Span pass_rows_needed(const Pass *pass, Span rows) {
    const Effect *first = pass->effects[0];
    int height = pass->input.height;
    Window window = pass_window(pass);
    switch (first->kind) {
    case EFFECT_SWEEP: return first->sweep.of_columns ? rows : sweep_sources(&first->sweep, rows);
    case EFFECT_WARP: return rows_of_warp(pass, rows);
    case EFFECT_RENDER: return (Span){0, height};
    case EFFECT_TURN:
        return orient_rows_needed(&(Orienting){first->orientation, .height = height}, rows);
    case EFFECT_PLACE:
        return (Span){CLAMP(rows.first - first->place.top, 0, height),
                      CLAMP(rows.end - first->place.top, 0, height)};
    default: return rows_around(rows, window.height / 2 * window.step, window.edge, height);
    }
}

Span pass_rows_aside(const Pass *pass, Span rows) {
    if (!pass->stand_in)
        return rows;
    Span cells = {rows.first / CELL_SIDE * CELL_SIDE, round_up(rows.end, CELL_SIDE)};
    return rows_around(cells, pass->stand_in->stands_in_within, pass->stand_in->window.edge,
                       pass->aside.height);
}
