#include "pipeline/render/render_state.h"

#include "effect/shader_files.h"
#include "pipeline/render/rgba_rows.h"

// A band of so many pixels stays in the cache, and a heavy shader draws it long before a watchdog
// would end the draw.
enum { BAND_PIXELS = 128 * 1024 };

static int band_rows(int width) {
    return MAX(BAND_PIXELS / width, 1);
}

bool render_upload(RenderState *state, Surface *surface, Shape shape, const RowStore *store,
                   Span rows, Error *error) {
    SurfaceShape wanted = {shape.width, shape.height, surface_depth_for(shape.format),
                           .is_filtered = true};
    int step = MIN(band_rows(shape.width), span_length(rows));
    size_t size = rgba_row_bytes(shape);
    uint8_t *band = surface_shape(state->context, surface, wanted, error)
                        ? scratch_reserve(context_staging(state->context), size * step, error)
                        : NULL;
    bool ok = band != NULL;
    for (int first = rows.first; ok && first < rows.end; first += step) {
        Span span = {first, MIN(first + step, rows.end)};
        for (int y = span.first; y < span.end; y++)
            rgba_from_row(row_at(store, y), shape.format, shape.width,
                          band + size * render_row(state, y - first, span_length(span)));
        ok = surface_write(state->context, surface, render_rows(state, span, shape.height), band,
                           error);
    }
    return ok;
}

static Rectangle view_for(const RenderState *state, Span rows) {
    Shape whole = state->pass->output;
    return (Rectangle){0, -rows.first, whole.width, whole.height - rows.first};
}

bool render_bind_strip(RenderState *state, Surface *target, Span rows, Span columns, Error *error) {
    return surface_bind_target(state->context, target, view_for(state, rows),
                               (Rectangle){columns.first, 0, columns.end, span_length(rows)},
                               error);
}

static bool fill_rows(RenderState *state, Surface *target, Rectangle view, int count,
                      Error *error) {
    int width = target->shape.width;
    // llvmpipe works through squares of 64, and so many rows at once defeat the processor's
    // prefetching: a photograph is copied much faster by bands of 16.
    int step = context_device(state->context)->is_software
                   ? round_up(divide_up(band_rows(width), 4), 16)
                   : band_rows(width);
    if (!surface_renew_stamp(state->context, target, error))
        return false;
    for (int y = 0; y < count; y += step) {
        if (!surface_bind_target(state->context, target, view,
                                 (Rectangle){0, y, width, MIN(y + step, count)}, error))
            return false;
        if (y == 0)
            surface_clear((float[4]){0});
        surface_draw_quad();
        surface_submit(target);
    }
    return true;
}

bool render_fill(RenderState *state, Surface *target, Error *error) {
    Rectangle whole = {0, 0, target->shape.width, target->shape.height};
    return fill_rows(state, target, whole, whole.bottom, error) &&
           render_check_drawn(state, target, whole.bottom, error);
}

bool render_fill_strip(RenderState *state, Span rows, Error *error) {
    return fill_rows(state, &state->strip, view_for(state, rows), span_length(rows), error);
}

bool render_check_drawn(RenderState *state, Surface *target, int rows, Error *error) {
    bool is_raised = false;
    int step = band_rows(target->shape.width);
    for (int y = 0; target->flags && y < rows && !is_raised; y += step)
        if (!surface_read_flags(state->context, target, (Span){y, MIN(y + step, rows)}, &is_raised,
                                error))
            return false;
    return !is_raised ||
           FAIL(
               error, ERROR_DEVICE,
               "%s: llvmpipe ends a pixel's loops after 65535 rounds in all, and this shader needs "
               "more; shorten its loops, or use a GPU",
               state->render->step->arguments[0].text);
}

Program *render_use(RenderState *state, const char *vertex, const char *fragment,
                    const Surface *image, Error *error) {
    Program *program = program_use(state->context, glsl_file(vertex), fragment, error);
    if (program)
        surface_bind(image, program, "image", 0);
    return program;
}
