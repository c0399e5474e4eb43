#include "backend/cpu/loops/taps.h"

static void split_input(const Taps *taps, TileDraw *draw, uint16_t *planes) {
    const TileImage *input = &taps->tile->input;
    for (int y = 0; y < input->height; y++) {
        for (int x = 0; x < input->width; x += RUN) {
            size_t count = MIN(input->width - x, RUN);
            planes_load(input->rows[y] + row_bytes(input->format, x), input->format,
                        taps->tile->variant.is_translucent, count, &draw->pixels);
            for (int c = 0; c < 4; c++)
                samples_store(draw->pixels.channels[c], count, 16,
                              planes + (c * input->height + y) * taps->stride + x);
        }
    }
}

bool taps_prepare(Taps *taps, TileDraw *draw, bool needs_planes, int held) {
    const Tile *tile = taps->tile = draw->tile;
    taps->window = draw->first->window;
    taps->fades = tile->variant.is_translucent && tile->variant.keeps_alpha;
    taps->length = draw->width * pixel_channels(tile->input.format);
    taps->depth = tile->input.format.depth;
    taps->planes[0] = NULL;
    if (!needs_planes && !taps->fades)
        return true;

    taps->length = draw->width;
    taps->depth = 16;
    taps->stride = round_up(tile->input.width, 32) | 32;
    taps->faded_rows = taps->fades ? held + 1 : 0;
    taps->next_faded = 0;
    size_t plane = taps->stride * tile->input.height;
    size_t size = 4 * plane + taps->stride * taps->faded_rows;
    uint16_t *planes = scratch_reserve(draw->scratch, size * sizeof *planes, draw->error);
    if (!planes)
        return false;
    split_input(taps, draw, planes);
    for (int c = 0; c < 4; c++)
        taps->planes[c] = planes + c * plane;
    taps->faded = planes + 4 * plane;
    return true;
}

static const uint16_t *plane_row(const Taps *taps, int plane, int column, int row) {
    const int *step = taps->tile->tap_step;
    return taps->planes[plane] + (taps->y + row * step[1]) * taps->stride + column * step[0];
}

const uint16_t *taps_centres(const Taps *taps, int plane) {
    return plane_row(taps, plane, taps->window.width / 2, taps->window.height / 2);
}

void taps_move_to(Taps *taps, int y) {
    taps->y = y;
    if (!taps->fades)
        return;
    const uint16_t *alpha = taps_centres(taps, ALPHA);
    for (size_t i = 0, length = taps->length; i < length; i++)
        taps->fade_scales[i] = fade_scale(alpha[i]);
}

const void *taps_row(Taps *taps, int plane, int tap) {
    const Tile *tile = taps->tile;
    int column = tap % taps->window.width;
    int row = tap / taps->window.width;
    if (!taps->planes[0])
        return tile->input.rows[taps->y + row * tile->tap_step[1]] +
               row_bytes(tile->input.format, column * tile->tap_step[0]);
    const uint16_t *values = plane_row(taps, plane, column, row);
    if (!taps->fades || plane == ALPHA)
        return values;
    const uint16_t *alpha = plane_row(taps, ALPHA, column, row);
    const uint16_t *centre = taps_centres(taps, plane);
    const uint16_t *centre_alpha = taps_centres(taps, ALPHA);
    uint16_t *result = taps->faded + taps->next_faded * taps->stride;
    taps->next_faded = (taps->next_faded + 1) % taps->faded_rows;
    INDEPENDENT for (size_t i = 0, length = taps->length; i < length; i++) result[i] =
        (uint16_t)faded(values[i], alpha[i], centre[i], centre_alpha[i], taps->fade_scales[i]);
    return result;
}
