#include "plan/pass.h"

#include "image/orient.h"
#include "plan/warp_tiles.h"

#include <math.h>

Window pass_window(const Pass *pass) {
    const Effect *first = pass->effects[0];
    return first->kind == EFFECT_WINDOW ? first->window : (Window){1, 1, 1, EDGE_REPEAT};
}

bool pass_looks_at_alpha(const Pass *pass) {
    const Effect *first = pass->effects[0];
    return pass->input.format.alpha && first->kind != EFFECT_PIXEL &&
           first->alpha_use == ALPHA_WHERE_SEEN;
}

Variant pass_variant(const Pass *pass, bool has_translucent_pixel) {
    const Effect *first = pass->effects[0];
    bool is_translucent = pass_looks_at_alpha(pass)
                              ? has_translucent_pixel
                              : pass->input.format.alpha && first->alpha_use != ALPHA_NOWHERE;
    bool sees_alpha = is_translucent || pass->second.format.alpha;
    Variant variant = {
        .shader =
            is_translucent && first->translucent_shader ? first->translucent_shader : first->shader,
        .is_translucent = is_translucent,
        .premultiplies = is_translucent && first->blending > BLEND_STRAIGHT,
        .hidden_color = sees_alpha ? pass->hidden_color : HIDDEN_COLOR_COMPUTED,
    };
    ShaderKind kind = shader_infos[variant.shader].kind;
    variant.keeps_alpha = kind >= KIND_SUM && kind <= KIND_WEIGHT;
    variant.reads_centre = (variant.keeps_alpha && sees_alpha) ||
                           variant.hidden_color == HIDDEN_COLOR_KEPT ||
                           (first->kind != EFFECT_PIXEL && first->region);
    for (int i = 0; i < pass->effect_count; i++)
        variant.reads_centre |= pass->effects[i]->reads_centre;
    return variant;
}

int pass_taps(const Pass *pass) {
    const Effect *first = pass->effects[0];
    if (first->kind == EFFECT_WARP)
        return 4 * (int)ceil(first->warp.radius[0]) * (int)ceil(first->warp.radius[1]);
    if (first->kind != EFFECT_SEPARABLE)
        return pass_window(pass).width * pass_window(pass).height;
    int length = first->separable.of_columns ? pass->output.width : pass->output.height;
    return (int)(first->separable.starts[length] / length);
}

Pass pass_for_cells(const Pass *pass, CellKind kind) {
    static const Effect keep = {.shader = SHADER_NONE};
    Pass result = *pass;
    if (kind == CELL_USUAL)
        return result;
    result.input = pass_centres(pass);
    result.second = (Shape){0};
    result.effects[0] = kind == CELL_UNEVEN_ALPHA ? pass->fallback_pass : &keep;
    result.fallback_pass = NULL;
    if (kind == CELL_UNCHANGED)
        result.hidden_color = HIDDEN_COLOR_COMPUTED;
    return result;
}

static Span rows_around(Span rows, int reach, Edge edge, int height) {
    // With a wrapped edge the top needs the last rows, and the bottom needs the first.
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
    // One row is added, because a tile's bounding box is worked out with other roundings.
    return (Span){rectangle_is_empty(ever) ? pass->input.height : MAX(ever.top - 1, 0),
                  rectangle_is_empty(now) ? 0 : MIN(now.bottom + 1, pass->input.height)};
}

Span pass_rows_needed(const Pass *pass, Span rows) {
    const Effect *first = pass->effects[0];
    int height = pass->input.height;
    Window window = pass_window(pass);
    switch (first->kind) {
    case EFFECT_SEPARABLE:
        return first->separable.of_columns ? rows : separable_sources(&first->separable, rows);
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

Span pass_second_rows_needed(const Pass *pass, Span rows) {
    if (!pass->fallback_pass)
        return rows;
    Span cells = {rows.first / CELL_SIDE * CELL_SIDE, round_up(rows.end, CELL_SIDE)};
    return rows_around(cells, pass->fallback_pass->fallback_reach, pass->fallback_pass->window.edge,
                       pass->second.height);
}
