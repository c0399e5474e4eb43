#include "codec/png/png_filter.h"

#include "base/cpu.h"
#include "codec/png/png_wavefront.h"

#include <stdbool.h>
#include <string.h>

INLINE uint8_t distance(uint8_t a, uint8_t b) {
    return (uint8_t)(MAX(a, b) - MIN(a, b));
}

// The specification's predictor in 8 bits, which vectorises twice as wide: the corner can only
// win when it lies between the other two.
INLINE uint8_t paeth(uint8_t left, uint8_t above, uint8_t corner) {
    uint8_t left_cost = distance(above, corner);
    uint8_t above_cost = distance(left, corner);
    uint8_t side = left_cost <= above_cost ? left : above;
    bool is_between = (left >= corner) != (above >= corner);
    bool is_nearer = distance(left_cost, above_cost) < MIN(left_cost, above_cost);
    return (is_between & is_nearer) ? corner : side;
}

INLINE uint8_t predict(PngFilter filter, uint8_t left, uint8_t above, uint8_t corner) {
    switch (filter) {
    case FILTER_SUB: return left;
    case FILTER_UP: return above;
    case FILTER_AVERAGE: return (uint8_t)((left + above) / 2);
    case FILTER_PAETH: return paeth(left, above, corner);
    default: return 0;
    }
}

// Subtracts the prediction, or adds it back; `plain` is whichever row is unfiltered.
INLINE void apply(PngFilter filter, bool undo, const uint8_t *from, uint8_t *to,
                  const uint8_t *above, size_t size, size_t step) {
    const uint8_t *plain = undo ? to : from;
    int sign = undo ? 1 : -1;
    for (size_t i = 0; i < step; i++)
        to[i] = (uint8_t)(from[i] + sign * predict(filter, 0, above[i], 0));
    for (size_t i = step; i < size; i++)
        to[i] =
            (uint8_t)(from[i] + sign * predict(filter, plain[i - step], above[i], above[i - step]));
}

INLINE void apply_any(PngFilter filter, bool undo, const uint8_t *from, uint8_t *to,
                      const uint8_t *above, size_t size, size_t step) {
    switch (filter) {
    case FILTER_NONE: memcpy(to, from, size); break;
    case FILTER_SUB: apply(FILTER_SUB, undo, from, to, above, size, step); break;
    case FILTER_UP: apply(FILTER_UP, undo, from, to, above, size, step); break;
    case FILTER_AVERAGE: apply(FILTER_AVERAGE, undo, from, to, above, size, step); break;
    case FILTER_PAETH: apply(FILTER_PAETH, undo, from, to, above, size, step); break;
    }
}

VECTORISED static void subtract(PngFilter filter, const uint8_t *row, const uint8_t *above,
                                size_t size, int pixel_bytes, uint8_t *to) {
    apply_any(filter, false, row, to, above, size, pixel_bytes);
}

void png_filter_row(PngFilter filter, const uint8_t *row, const uint8_t *above, size_t size,
                    int pixel_bytes, uint8_t *filtered) {
    filtered[0] = (uint8_t)filter;
    subtract(filter, row, above, size, pixel_bytes, filtered + 1);
}

void png_unfilter_rows(const uint8_t *filtered, int count, const uint8_t *above, size_t size,
                       int pixel_bytes, uint8_t *rows) {
    while (count > 0) {
        int done = 0;
#if HAVE_AVX2_PATHS
        // The other filters do not look left, so they vectorise as they are.
        if (filtered[0] != FILTER_NONE && filtered[0] != FILTER_UP &&
            __builtin_cpu_supports("avx2"))
            done = png_unfilter_wavefront(filtered, count, above, size, pixel_bytes, rows);
#endif
        if (done == 0) {
            apply_any((PngFilter)filtered[0], true, filtered + 1, rows, above, size, pixel_bytes);
            done = 1;
        }
        count -= done;
        filtered += done * (size + 1);
        rows += done * size;
        above = rows - size;
    }
}
