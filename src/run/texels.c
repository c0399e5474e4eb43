#include "run/texels.h"

#include "base/cpu.h"

#include <string.h>

enum { VECTOR = TEXELS_SLACK };

Stretch stretch_of(Span span) {
    return (Stretch){{span_length(span), 1, 1, 1}, span, span.end, EDGE_REPEAT};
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

static int source_column(const Stretch *columns, int index) {
    return axis_source(columns->axis, columns->span, index, columns->image_length, columns->edge);
}

// Pixels that the tile does not read get its first column, which leaves an opaque tile opaque.
static Run find_run(Layout layout, const Stretch *columns, int index, int end) {
    int pack = layout.pack;
    size_t bytes = pixel_bytes(layout.format);
    int first = source_column(columns, index);
    int length = 1;
    while (index % pack == 0 && first >= 0 && index + length < end &&
           source_column(columns, index + length) == first + length)
        length++;
    int texels = index % pack == 0 ? length / pack : 0;
    return (Run){
        .texels = texels,
        .to = (size_t)(index / pack) * layout.words * 4 + index % pack * bytes,
        .from = (size_t)(first < 0 ? columns->span.first : first) * bytes,
        .next = index + MAX(texels * pack, 1),
    };
}

bool texels_gather(Layout layout, Grid grid, const uint8_t *const *rows, Stretch columns,
                   bool looks_at_alpha, uint8_t *texels) {
    size_t bytes = pixel_bytes(layout.format);
    size_t texel_bytes = (size_t)grid.words * 4;
    bool translucent = false;
    // The next run covers what one overruns. A row's last pixels are copied singly, or they would
    // overrun into the row below.
    int end = grid.width * layout.pack;
    int vector_end = MAX(grid.width - VECTOR / (int)texel_bytes, 0) * layout.pack;
    for (int index = 0; index < end;) {
        Run run = find_run(layout, &columns, index, vector_end);
        if (index >= vector_end)
            run = (Run){0, run.to, run.from, index + 1};
        for (int y = 0; y < grid.height; y++) {
            if (!rows[y])
                continue;
            uint8_t *to = texels + y * grid_row_bytes(grid) + run.to;
            if (run.texels > 0)
                restride(to, texel_bytes, rows[y] + run.from, layout.pack * bytes, run.texels);
            else
                memcpy(to, rows[y] + run.from, bytes);
            if (looks_at_alpha && !translucent)
                translucent =
                    !pixels_share_alpha(rows[y] + run.from, run.next - index, layout.format, NULL);
        }
        index = run.next;
    }
    return translucent;
}

// A pixel is moved as one word or vector, and the next overwrites what is too much.
#define BY_MOVE_SIZE(bytes, call, ...)                                                             \
    ((bytes) <= 4   ? call(__VA_ARGS__, 4)                                                         \
     : (bytes) <= 8 ? call(__VA_ARGS__, 8)                                                         \
                    : call(__VA_ARGS__, VECTOR))

typedef struct {
    const uint8_t *row;
    size_t offset; // in a row of texels
} Lane;

INLINE void gather_column(const Lane *lanes, int count, size_t from, uint8_t *to, size_t move) {
    for (const Lane *lane = lanes; lane < lanes + count; lane++)
        memcpy(to + lane->offset, lane->row + from, move);
}

static size_t offset_in_texels(Layout layout, int index) {
    return (size_t)(index / layout.pack) * layout.words * 4 +
           row_bytes(layout.format, index % layout.pack);
}

bool texels_gather_turned(Layout layout, Grid grid, const RowStore *input, Span rows,
                          const int *columns, bool looks_at_alpha, uint8_t *texels) {
    size_t bytes = pixel_bytes(layout.format);
    Lane lanes[MAX_TURNED_ROWS];
    int count = span_length(rows);
    for (int i = 0; i < count; i++)
        lanes[i] = (Lane){row_at(input, rows.first + i), offset_in_texels(layout, i)};
    Span read = {columns[0], columns[0]};
    for (int y = 0; y < grid.height; y++) {
        BY_MOVE_SIZE(bytes, gather_column, lanes, count, columns[y] * bytes,
                     texels + y * grid_row_bytes(grid));
        read = span_union(read, (Span){columns[y], columns[y] + 1});
    }
    for (int i = 0; looks_at_alpha && i < count; i++)
        if (!pixels_share_alpha(lanes[i].row + read.first * bytes, span_length(read), layout.format,
                                NULL))
            return true;
    return false;
}

static const uint8_t *target_row(const Targets *targets, int y) {
    return targets->texels + (y % targets->count * targets->grid.height + y / targets->count) *
                                 grid_row_bytes(targets->grid);
}

void texels_scatter(Targets targets, int width, int height, uint8_t *output, size_t stride) {
    size_t texel_bytes = (size_t)targets.grid.words * 4;
    size_t group = row_bytes(targets.layout.format, targets.layout.pack);
    size_t size = row_bytes(targets.layout.format, width);
    // The last groups are copied exactly, so that nothing lands outside the tile.
    int roomy = size < VECTOR ? 0 : (int)((size - VECTOR) / group) + 1;
    for (int y = 0; y < height; y++, output += stride) {
        const uint8_t *from = target_row(&targets, y);
        restride(output, group, from, texel_bytes, roomy);
        for (size_t i = roomy; i * group < size; i++)
            memcpy(output + i * group, from + i * texel_bytes, MIN(group, size - i * group));
    }
}

INLINE void scatter_row(const uint8_t *const *columns, int count, size_t from, uint8_t *to,
                        size_t bytes, size_t move) {
    int x = 0;
    for (; x < count && x * bytes + move <= count * bytes; x++)
        memcpy(to + x * bytes, columns[x] + from, move);
    for (; x < count; x++)
        memcpy(to + x * bytes, columns[x] + from, bytes);
}

void texels_scatter_turned(Targets targets, int width, int height, uint8_t *output, size_t stride) {
    // So many columns' texels stay in the cache while all of their rows are written.
    enum { COLUMNS = 128 };
    size_t bytes = pixel_bytes(targets.layout.format);
    for (int left = 0; left < width; left += COLUMNS) {
        const uint8_t *columns[COLUMNS];
        int count = MIN(COLUMNS, width - left);
        for (int x = 0; x < count; x++)
            columns[x] = target_row(&targets, left + x);
        for (int y = 0; y < height; y++)
            BY_MOVE_SIZE(bytes, scatter_row, columns, count, offset_in_texels(targets.layout, y),
                         output + y * stride + left * bytes, bytes);
    }
}
