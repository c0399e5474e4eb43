#include "run/draw.h"

// A tile's texels, going in or coming out, stay in the cache.
#define TILE_BYTES MIB

static bool gather(const Drawing *drawing, const Easel *easel, Tile tile, const Band *band,
                   Grid grid, uint8_t *texels) {
    Layout layout = drawing->tiling.input;
    bool looks = tile_looks_at_alpha(drawing);
    if (pass_is_turned(&drawing->pass))
        return texels_gather_turned(layout, grid, easel->strip.input, tile.rows, band->sources,
                                    looks, texels);
    const uint8_t *rows[MAX_TILE_SIDE];
    for (int y = 0; y < grid.height; y++)
        rows[y] = row_at(easel->strip.input, band->sources[y]);
    return texels_gather(layout, grid, rows, stretch_of(tile.columns), looks, texels);
}

static bool draw_tile(Drawing *drawing, const Easel *easel, Tile tile, const Band *band) {
    const Tiling *tiling = &drawing->tiling;
    Grid grid = {tile_fragments(drawing, tile).width * tiling->pack / tiling->input.pack,
                 band->source_count, tiling->input.words};
    uint8_t *texels = tile_buffer(drawing, grid, easel->error);
    if (!texels)
        return false;
    bool translucent = gather(drawing, easel, tile, band, grid, texels);
    Program *program = tile_begin(drawing, easel, tile, tile_input_kind(drawing, translucent));
    if (!program)
        return false;
    program_set(program, "sweep", band->table->values, band->table->count, band->table->checksum);
    program_set(program, "sweep_ranges", &band->weights, 1, 0);
    program_upload(program, INPUT_TILE, grid, texels);
    return tile_finish(drawing, easel, tile, program);
}

// `across` is the band's other direction.
static bool draw_band(Drawing *drawing, const Easel *easel, const Band *band, Span across) {
    const Tiling *tiling = &drawing->tiling;
    bool is_turned = pass_is_turned(&drawing->pass);
    int rows = MAX(band->source_count, span_length(band->outputs));
    int texels = MIN((int)(TILE_BYTES / 16) / rows, tiling->side);
    // llvmpipe shades four fragments of a row at once.
    int block = 4 * tiling->pack;
    int most =
        MAX(MIN(texels * tiling->input.pack, is_turned ? MAX_TURNED_ROWS : INT_MAX) / block, 1) *
        block;
    for (int at = across.first; at < across.end; at += most) {
        Span span = {at, MIN(at + most, across.end)};
        if (!draw_tile(drawing, easel,
                       is_turned ? (Tile){band->outputs, span} : (Tile){span, band->outputs}, band))
            return false;
    }
    return true;
}

bool draw_sweep(Drawing *drawing, const Easel *easel, Tile part, Blob *bands) {
    const Sweep *sweep = &drawing->pass.effects[0]->sweep;
    Span outputs = sweep->of_columns ? part.columns : part.rows;
    size_t count = BLOB_COUNT(bands, Band);
    // The bands of columns are the same in every strip.
    if (count == 0 || BLOB_ITEMS(bands, Band)[0].outputs.first != outputs.first ||
        BLOB_ITEMS(bands, Band)[count - 1].outputs.end != outputs.end) {
        bands_free(bands);
        if (!bands_plan(bands, sweep, outputs, &drawing->tiling, easel->error))
            return false;
    }
    for (size_t i = 0; i < BLOB_COUNT(bands, Band); i++)
        if (!draw_band(drawing, easel, &BLOB_ITEMS(bands, Band)[i],
                       sweep->of_columns ? part.rows : part.columns))
            return false;
    return true;
}
