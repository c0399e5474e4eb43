#include "run/studio.h"

#include "plan/glsl.h"
#include "run/rgba_rows.h"

// A band of so many stays in the cache, and a heavy shader draws it long before a watchdog bites.
enum { BAND_PIXELS = 128 * 1024 };

static int band_rows(int width) {
    return MAX(BAND_PIXELS / width, 1);
}

bool studio_upload(Studio *studio, Surface *surface, Shape shape, const RowStore *store, Span rows,
                   Error *error) {
    SurfaceShape wanted = {shape.width, shape.height, surface_depth_for(shape.format),
                           .is_filtered = true};
    int step = MIN(band_rows(shape.width), span_length(rows));
    size_t size = rgba_row_bytes(shape);
    uint8_t *band = surface_shape(studio->context, surface, wanted, error)
                        ? scratch_reserve(context_staging(studio->context), size * step, error)
                        : NULL;
    bool ok = band != NULL;
    for (int first = rows.first; ok && first < rows.end; first += step) {
        Span span = {first, MIN(first + step, rows.end)};
        for (int y = span.first; y < span.end; y++)
            rgba_from_row(row_at(store, y), shape.format, shape.width,
                          band + size * studio_row(studio, y - first, span_length(span)));
        ok = surface_write(studio->context, surface, studio_rows(studio, span, shape.height), band,
                           error);
    }
    return ok;
}

static Rectangle view_for(const Studio *studio, Span rows) {
    Shape whole = studio->pass->output;
    return (Rectangle){0, -rows.first, whole.width, whole.height - rows.first};
}

bool studio_aim_at_strip(Studio *studio, Surface *target, Span rows, Span columns, Error *error) {
    return surface_aim(studio->context, target, view_for(studio, rows),
                       (Rectangle){columns.first, 0, columns.end, span_length(rows)}, error);
}

static bool fill_rows(Studio *studio, Surface *target, Rectangle view, int count, Error *error) {
    int width = target->shape.width;
    // llvmpipe works through squares of 64, and so many rows at once defeat the processor's
    // prefetching: a photograph is copied much faster by bands of 16.
    int step = context_device(studio->context)->is_software
                   ? round_up(divide_up(band_rows(width), 4), 16)
                   : band_rows(width);
    if (!surface_renew_stamp(studio->context, target, error))
        return false;
    for (int y = 0; y < count; y += step) {
        if (!surface_aim(studio->context, target, view,
                         (Rectangle){0, y, width, MIN(y + step, count)}, error))
            return false;
        if (y == 0)
            surface_clear((float[4]){0});
        surface_draw_quad();
        surface_submit(target);
    }
    return true;
}

bool studio_fill(Studio *studio, Surface *target, Error *error) {
    Rectangle whole = {0, 0, target->shape.width, target->shape.height};
    return fill_rows(studio, target, whole, whole.bottom, error) &&
           studio_check_drawn(studio, target, whole.bottom, error);
}

bool studio_fill_strip(Studio *studio, Span rows, Error *error) {
    return fill_rows(studio, &studio->strip, view_for(studio, rows), span_length(rows), error);
}

bool studio_check_drawn(Studio *studio, Surface *target, int rows, Error *error) {
    bool is_raised = false;
    int step = band_rows(target->shape.width);
    for (int y = 0; target->flags && y < rows && !is_raised; y += step)
        if (!surface_read_flags(studio->context, target, (Span){y, MIN(y + step, rows)}, &is_raised,
                                error))
            return false;
    return !is_raised ||
           FAIL(
               error, ERROR_DEVICE,
               "%s: llvmpipe ends a pixel's loops after 65535 rounds in all, and this shader needs "
               "more; shorten its loops, or use a GPU",
               studio->render->step->arguments[0].text);
}

Program *studio_use(Studio *studio, const char *vertex, const char *fragment, const Surface *image,
                    Error *error) {
    Program *program = program_use(studio->context, glsl_file(vertex), fragment, error);
    if (program)
        surface_bind(image, program, "image", 0);
    return program;
}
