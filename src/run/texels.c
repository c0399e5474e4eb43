#include "run/texels.h"

#include "base/cpu.h"

#include <string.h>

enum { VECTOR = 16 };

Grid tile_output_grid(const Tile *tile) {
    const Tiling *tiling = tile->tiling;
    return (Grid){divide_up(span_length(tile->columns), tiling->pack),
                  divide_up(span_length(tile->rows), tiling->targets), tiling->output_words};
}

// Whole fragments' worth, even where the tile ends inside one.
Grid tile_input_grid(const Tile *tile) {
    const Tiling *tiling = tile->tiling;
    Grid output = tile_output_grid(tile);
    return (Grid){divide_up(axis_extent(tiling->x, output.width * tiling->pack), tiling->pack),
                  axis_extent(tiling->y, output.height * tiling->targets), tiling->input_words};
}

size_t tile_buffer_size(const Tile *tile) {
    Grid input = tile_input_grid(tile);
    Grid output = tile_output_grid(tile);
    return VECTOR + MAX(grid_row_bytes(input) * input.height,
                        grid_row_bytes(output) * output.height * tile->tiling->targets);
}

// Copies `count` groups by whole vectors, so it reads and writes up to a vector past the last.
static void restride(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                     int count) {
    if (to_stride == from_stride) {
        memcpy(to, from, count * to_stride);
        return;
    }
#pragma GCC unroll 4
    for (int i = 0; i < count; i++)
        memcpy(to + i * to_stride, from + i * from_stride, VECTOR);
}

// Neighbouring texels whose pixels are neighbours in the image too; or else a single pixel.
typedef struct {
    int texels;      // 0 for a single pixel
    size_t to, from; // bytes into the rows
    int next;        // the texture's first pixel after it
} Run;

static int source_column(const Tile *tile, int index) {
    return axis_source(tile->tiling->x, tile->columns, index, tile->image_width,
                       pass_window(tile->pass).edge);
}

// Pixels that the tile does not read get its first column, which leaves an opaque tile opaque.
static Run find_run(const Tile *tile, int index, int end) {
    int pack = tile->tiling->pack;
    size_t bytes = pixel_bytes(tile->pass->input);
    int first = source_column(tile, index);
    int length = 1;
    while (index % pack == 0 && first >= 0 && index + length < end &&
           source_column(tile, index + length) == first + length)
        length++;
    int texels = index % pack == 0 ? length / pack : 0;
    return (Run){
        .texels = texels,
        .to = (size_t)(index / pack) * tile->tiling->input_words * 4 + index % pack * bytes,
        .from = (size_t)(first < 0 ? tile->columns.first : first) * bytes,
        .next = index + MAX(texels * pack, 1),
    };
}

// Alpha is the last sample of pixels that are 2, 4 or 8 bytes long.
VECTORISED static bool is_opaque(const uint8_t *pixels, size_t size, PixelFormat format) {
    uint64_t all = ~0ULL;
    size_t whole = size / sizeof all * sizeof all;
    for (size_t i = 0; i < whole; i += sizeof all) {
        uint64_t word = 0;
        memcpy(&word, pixels + i, sizeof word);
        all &= word;
    }
    uint64_t rest = ~0ULL;
    memcpy(&rest, pixels + whole, size - whole);
    all &= rest;
    uint64_t alpha = ~0ULL << (64 - format.depth);
    for (int shift = 32; shift >= 8 * pixel_bytes(format); shift /= 2)
        alpha |= alpha >> shift;
    return (all & alpha) == alpha;
}

bool tile_gather(const Tile *tile, const RowStore *input, uint8_t *texels) {
    const Tiling *tiling = tile->tiling;
    PixelFormat format = tile->pass->input;
    Grid grid = tile_input_grid(tile);
    size_t bytes = pixel_bytes(format);
    size_t texel_bytes = (size_t)grid.words * 4;
    bool translucent =
        format.alpha && (!pass_has_window(tile->pass) || tile->pass->effects[0].needs_alpha);

    const uint8_t *rows[MAX_TILE_SIDE];
    for (int y = 0; y < grid.height; y++) {
        int source =
            axis_source(tiling->y, tile->rows, y, tile->image_height, pass_window(tile->pass).edge);
        rows[y] = source < 0 ? NULL : row_at(input, source);
    }
    // The next run covers what one overruns. A row's last pixels are copied singly, or they would
    // overrun into the row below.
    int end = grid.width * tiling->pack;
    int vector_end = MAX(grid.width - VECTOR / (int)texel_bytes, 0) * tiling->pack;
    for (int index = 0; index < end;) {
        Run run = find_run(tile, index, vector_end);
        if (index >= vector_end)
            run = (Run){0, run.to, run.from, index + 1};
        for (int y = 0; y < grid.height; y++) {
            if (!rows[y])
                continue;
            uint8_t *to = texels + y * grid_row_bytes(grid) + run.to;
            if (run.texels > 0)
                restride(to, texel_bytes, rows[y] + run.from, tiling->pack * bytes, run.texels);
            else
                memcpy(to, rows[y] + run.from, bytes);
            if (format.alpha && !translucent)
                translucent = !is_opaque(rows[y] + run.from, (run.next - index) * bytes, format);
        }
        index = run.next;
    }
    return translucent;
}

void tile_scatter(const Tile *tile, const uint8_t *texels, uint8_t *output) {
    const Tiling *tiling = tile->tiling;
    PixelFormat format = tile->pass->output;
    Grid grid = tile_output_grid(tile);
    size_t texel_bytes = (size_t)grid.words * 4;
    size_t group = row_bytes(format, tiling->pack);
    size_t size = row_bytes(format, span_length(tile->columns));
    // The last groups are copied exactly, so that nothing lands outside the tile.
    int roomy = size < VECTOR ? 0 : (int)((size - VECTOR) / group) + 1;
    for (int y = 0; y < span_length(tile->rows); y++) {
        int target_row = y % tiling->targets * grid.height + y / tiling->targets;
        const uint8_t *from = texels + target_row * grid_row_bytes(grid);
        uint8_t *to = output + y * row_bytes(format, tile->image_width) +
                      row_bytes(format, tile->columns.first);
        restride(to, group, from, texel_bytes, roomy);
        for (size_t i = roomy; i * group < size; i++)
            memcpy(to + i * group, from + i * texel_bytes, MIN(group, size - i * group));
    }
}
