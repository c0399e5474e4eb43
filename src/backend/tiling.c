#include "backend/tiling.h"

#include "backend/cost.h"
#include "backend/tile_input.h"
#include "plan/warp_tiles.h"

#include <stdlib.h>

typedef struct {
    const Tiling *tiling;
    const Backend *backend;
    const RowStore *input, *centres;
    Span rows;
    uint8_t *output;
    Error *error;
    Pass passes[CELL_KINDS];
    TileMemory *memory;
} StripDraw;

bool tiling_make(Tiling *tiling, const Pass *pass, Error *error) {
    *tiling = (Tiling){.pass = pass};
    const Effect *first = pass->effects[0];
    return first->kind != EFFECT_SEPARABLE || !first->separable.of_columns ||
           bands_plan(&tiling->column_bands, &first->separable, (Span){0, pass->output.width},
                      error);
}

void tiling_free(Tiling *tiling) {
    bands_free(&tiling->column_bands);
}

static bool draw_tile(const StripDraw *draw, Tile *tile) {
    Shape output = tile->pass->output;
    tile->output_stride = row_bytes(output.format, output.width);
    tile->output = draw->output + (tile->area.top - draw->rows.first) * tile->output_stride +
                   row_bytes(output.format, tile->area.left);
    const RowStore *input = tile->pass == &draw->passes[CELL_USUAL] ? draw->input : draw->centres;
    return tile_collect_input(tile, input, draw->centres, draw->memory, draw->error) &&
           draw->backend->draw(draw->backend->self, tile, draw->error);
}

typedef enum { FITS, CUT_COLUMNS, CUT_ROWS } Fit;

static Fit fit_of(const Tile *tile, TileLimits limits) {
    const Pass *pass = tile->pass;
    int width = rectangle_width(tile->area);
    int height = rectangle_height(tile->area);
    bool is_warp = pass->effects[0]->kind == EFFECT_WARP;
    int most = is_warp && tile->input.width > 0 ? MAX_WARP_TILE : MAX_TILE_SIDE;
    if (width > MIN(limits.width, most))
        return CUT_COLUMNS;
    if (height > MIN(limits.height, most))
        return CUT_ROWS;
    // A band fits as a whole, and a warp may read along either axis.
    bool resamples_columns = tile->band && pass->effects[0]->separable.of_columns;
    bool is_too_wide = tile->input.width > limits.input_side && !resamples_columns;
    bool is_too_high = tile->input.height > limits.input_side && (!tile->band || resamples_columns);
    if (!is_warp && is_too_wide && width > 1)
        return CUT_COLUMNS;
    if (!is_warp && is_too_high && height > 1)
        return CUT_ROWS;
    bool is_too_large = (is_warp && (is_too_wide || is_too_high)) ||
                        (double)width * height * pass_cost(pass).gpu_instructions > limits.cost;
    if (!is_too_large || width * height == 1)
        return FITS;
    return width >= height ? CUT_COLUMNS : CUT_ROWS;
}

// Returns a place to split near the middle and after a power of two, so that most tiles are whole
// vectors wide.
static int cut_of(int first, int end) {
    int length = 1;
    while (2 * length < end - first)
        length *= 2;
    return first + length;
}

// Where nothing of a warp's source shows in a tile, the tile keeps the image from before the step,
// if the pass has one.
static void measure(const StripDraw *draw, Tile *tile) {
    tile_measure_input(tile);
    if (tile->input.width == 0 && tile->pass->second.width > 0) {
        tile->pass = &draw->passes[CELL_UNCHANGED];
        tile_measure_input(tile);
    }
}

// Halves the area until its parts fit.
static bool draw_area(const StripDraw *draw, const Pass *pass, const Band *band, Rectangle area) {
    TileLimits limits = draw->backend->limits;
    // Each halving of a side of up to 2^24 leaves one part waiting.
    Rectangle waiting[2 * 25] = {area};
    for (int count = 1; count > 0;) {
        Tile tile = {.pass = pass, .area = waiting[--count], .band = band};
        measure(draw, &tile);
        Fit fit = fit_of(&tile, limits);
        if (fit == FITS) {
            // Only at a horizon can a single pixel see more than fits.
            if (pass->effects[0]->kind == EFFECT_WARP && tile.pass == pass) {
                tile.input.width = MIN(tile.input.width, MAX_BAND_SOURCES);
                tile.input.height = MIN(tile.input.height, MAX_BAND_SOURCES);
            }
            if (!draw_tile(draw, &tile))
                return false;
            continue;
        }
        Rectangle *second = &waiting[count++];
        Rectangle *first = &waiting[count++];
        *first = *second = tile.area;
        if (fit == CUT_COLUMNS)
            first->right = second->left = cut_of(tile.area.left, tile.area.right);
        else
            first->bottom = second->top = cut_of(tile.area.top, tile.area.bottom);
    }
    return true;
}

static bool draw_bands(const StripDraw *draw, const Pass *pass, const Blob *bands, Rectangle area) {
    for (size_t i = 0; i < BLOB_COUNT(bands, Band); i++) {
        const Band *band = &BLOB_ITEMS(bands, Band)[i];
        Span span = band->outputs;
        Rectangle part = pass->effects[0]->separable.of_columns
                             ? (Rectangle){MAX(span.first, area.left), area.top,
                                           MIN(span.end, area.right), area.bottom}
                             : (Rectangle){area.left, span.first, area.right, span.end};
        if (!rectangle_is_empty(part) && !draw_area(draw, pass, band, part))
            return false;
    }
    return true;
}

static bool draw_part(const StripDraw *draw, CellKind kind, Rectangle area) {
    const Pass *pass = &draw->passes[kind];
    const Effect *first = pass->effects[0];
    if (first->kind != EFFECT_SEPARABLE)
        return draw_area(draw, pass, NULL, area);
    if (first->separable.of_columns)
        return draw_bands(draw, pass, &draw->tiling->column_bands, area);
    Blob bands = {0};
    bool ok = bands_plan(&bands, &first->separable, (Span){area.top, area.bottom}, draw->error) &&
              draw_bands(draw, pass, &bands, area);
    bands_free(&bands);
    return ok;
}

// Only a wrapped edge reads pixels that are not near the cell anyway.
static Span around_cell(int first, int length, const Effect *fallback_pass) {
    Span span = {first - fallback_pass->fallback_reach,
                 MIN(first + CELL_SIDE, length) + fallback_pass->fallback_reach};
    return fallback_pass->window.edge == EDGE_WRAP
               ? span
               : (Span){MAX(span.first, 0), MIN(span.end, length)};
}

static bool is_alpha_even(const Pass *pass, const RowStore *image, int left, int top) {
    Shape shape = pass->second;
    Span columns = around_cell(left, shape.width, pass->fallback_pass);
    Span rows = around_cell(top, shape.height, pass->fallback_pass);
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

static CellKind kind_of_cell(const StripDraw *draw, int left, int top) {
    const Pass *pass = draw->tiling->pass;
    if (!effect_reaches(pass->effects[0],
                        (Rectangle){left, top, left + CELL_SIDE, top + CELL_SIDE}))
        return CELL_UNCHANGED;
    return pass->fallback_pass && !is_alpha_even(pass, draw->centres, left, top) ? CELL_UNEVEN_ALPHA
                                                                                 : CELL_USUAL;
}

// Draws the runs of cells of the same kind in `rows`, which are part of one row of cells.
static bool draw_cells(const StripDraw *draw, Span rows) {
    int top = rows.first / CELL_SIDE * CELL_SIDE;
    int width = draw->tiling->pass->output.width;
    CellKind kind = kind_of_cell(draw, 0, top);
    for (int first = 0, end = CELL_SIDE; first < width; end += CELL_SIDE) {
        CellKind next = end < width ? kind_of_cell(draw, end, top) : CELL_KINDS;
        if (next == kind)
            continue;
        if (!draw_part(draw, kind, (Rectangle){first, rows.first, MIN(end, width), rows.end}))
            return false;
        first = end;
        kind = next;
    }
    return true;
}

static bool draw_strip(const StripDraw *draw) {
    const Pass *pass = draw->tiling->pass;
    Span rows = draw->rows;
    if (!pass->fallback_pass && !pass->effects[0]->region)
        return draw_part(draw, CELL_USUAL,
                         (Rectangle){0, rows.first, pass->output.width, rows.end});
    for (int y = rows.first; y < rows.end; y = round_up(y + 1, CELL_SIDE))
        if (!draw_cells(draw, (Span){y, MIN(round_up(y + 1, CELL_SIDE), rows.end)}))
            return false;
    return true;
}

bool tiling_draw(const Tiling *tiling, const Backend *backend, const RowStore *input,
                 const RowStore *second, Span rows, uint8_t *output, Error *error) {
    TileMemory memory;
    memory.copies = (Scratch){0};
    StripDraw draw = {tiling, backend, input,          second ? second : input,
                      rows,   output,  .error = error, .memory = &memory};
    for (CellKind kind = 0; kind < CELL_KINDS; kind++)
        draw.passes[kind] = pass_for_cells(tiling->pass, kind);
    bool ok = draw_strip(&draw);
    scratch_free(&memory.copies);
    return ok;
}
