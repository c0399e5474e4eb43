#include "backend/tile_input.h"

#include "plan/warp_tiles.h"

#include <string.h>

enum { ACROSS, DOWN };

static Span span_along(Rectangle rectangle, int axis) {
    return axis == ACROSS ? (Span){rectangle.left, rectangle.right}
                          : (Span){rectangle.top, rectangle.bottom};
}

static int taps_along(Window window, int axis) {
    return axis == ACROSS ? window.width : window.height;
}

static bool is_resampled_axis(const Tile *tile, int axis) {
    return tile->band && tile->pass->effects[0]->separable.of_columns == (axis == ACROSS);
}

static int input_length(Tile *tile, int axis) {
    if (tile->pass->effects[0]->kind == EFFECT_WARP)
        return span_length(span_along(tile->held, axis));
    if (is_resampled_axis(tile, axis))
        return tile->band->source_count;
    // Where taps are further apart than the tile is long, the pixels between them are left out.
    Window window = pass_window(tile->pass);
    int length = span_length(span_along(tile->area, axis));
    tile->tap_step[axis] = MIN(window.step, length);
    return length + (taps_along(window, axis) - 1) * tile->tap_step[axis];
}

void tile_measure_input(Tile *tile) {
    const Pass *pass = tile->pass;
    if (pass->effects[0]->kind == EFFECT_WARP)
        tile->held = warp_source_box(&pass->effects[0]->warp, pass->input, tile->area);
    tile->input =
        (TileImage){NULL, input_length(tile, ACROSS), input_length(tile, DOWN), pass->input.format};
}

// Returns the column or the row of the image that a tile's input has at `index`.
static int source_at(const Tile *tile, int axis, int index) {
    if (tile->pass->effects[0]->kind == EFFECT_WARP)
        return span_along(tile->held, axis).first + index;
    if (is_resampled_axis(tile, axis))
        return tile->band->sources[index];
    Window window = pass_window(tile->pass);
    int taps = taps_along(window, axis);
    int tap = MIN(index / tile->tap_step[axis], taps - 1);
    int at = span_along(tile->area, axis).first + index - tap * tile->tap_step[axis];
    Shape image = tile->pass->input;
    return edge_apply(window.edge, at + (tap - taps / 2) * window.step,
                      axis == ACROSS ? image.width : image.height);
}

// Returns how many of the input's columns from `index` on lie side by side in the image.
static int run_length(const Tile *tile, int index) {
    int first = source_at(tile, ACROSS, index);
    int rest = tile->input.width - index;
    // Columns rise, except where the edge rule mirrors or repeats them.
    Window window = pass_window(tile->pass);
    int reach = window.width / 2 * window.step;
    bool rises = reach == 0 ||
                 (tile->area.left >= reach && tile->area.right + reach <= tile->pass->input.width);
    if (rises && source_at(tile, ACROSS, index + rest - 1) == first + rest - 1)
        return rest;
    int length = 1;
    while (length < rest && source_at(tile, ACROSS, index + length) == first + length)
        length++;
    return length;
}

static bool collect_rows(Tile *tile, const RowStore *image, TileMemory *memory, Error *error) {
    TileImage *input = &tile->input;
    const uint8_t **rows = memory->input_rows;
    input->rows = rows;
    for (int y = 0; y < input->height; y++)
        rows[y] = row_at(image, source_at(tile, DOWN, y));
    if (input->height == 0)
        return true;
    size_t bytes = pixel_bytes(input->format);
    int length = run_length(tile, 0);
    if (length == input->width) {
        size_t offset = source_at(tile, ACROSS, 0) * bytes;
        for (int y = 0; y < input->height; y++)
            rows[y] += offset;
        return true;
    }
    size_t stride = input->width * bytes;
    uint8_t *copy = scratch_reserve(&memory->copies, stride * input->height + STRIP_SLACK, error);
    if (!copy)
        return false;
    for (int x = 0; x < input->width; x += length) {
        length = x == 0 ? length : run_length(tile, x);
        size_t offset = source_at(tile, ACROSS, x) * bytes;
        for (int y = 0; y < input->height; y++)
            memcpy(copy + y * stride + x * bytes, rows[y] + offset, length * bytes);
    }
    for (int y = 0; y < input->height; y++)
        rows[y] = copy + y * stride;
    return true;
}

static bool has_translucent_pixel(const TileImage *image) {
    for (int y = 0; y < image->height; y++)
        if (!pixels_share_alpha(image->rows[y], image->width, image->format, NULL))
            return true;
    return false;
}

bool tile_collect_input(Tile *tile, const RowStore *input, const RowStore *centres,
                        TileMemory *memory, Error *error) {
    const Pass *pass = tile->pass;
    if (!collect_rows(tile, input, memory, error))
        return false;
    tile->variant =
        pass_variant(pass, pass_looks_at_alpha(pass) && has_translucent_pixel(&tile->input));
    if (!tile->variant.reads_centre)
        return true;
    Rectangle area = tile->area;
    PixelFormat format = pass_centres(pass).format;
    tile->centres =
        (TileImage){memory->centre_rows, rectangle_width(area), rectangle_height(area), format};
    for (int y = area.top; y < area.bottom; y++)
        memory->centre_rows[y - area.top] = row_at(centres, y) + row_bytes(format, area.left);
    return true;
}
