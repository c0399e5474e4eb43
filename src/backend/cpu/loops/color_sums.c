// The shaders that weigh whole pixels of a window, as in shaders/egl/window_pass.glsl.
#include "backend/cpu/loops/taps.h"

// The ColorSums of a row of pixels, with each word apart.
typedef struct {
    ALIGNED uint32_t high[4][RUN + 16];
    ALIGNED uint32_t low[4][RUN + 16];
} RowSums;

INLINE Wide wide_at(const RowSums *row, int channel, size_t i) {
    return Wide(row->high[channel][i], row->low[channel][i]);
}

INLINE void set_wide(RowSums *row, int channel, size_t i, Wide value) {
    row->high[channel][i] = value.high;
    row->low[channel][i] = value.low;
}

INLINE ColorSums sums_at(const RowSums *row, size_t i) {
    return ColorSums(wide_at(row, 0, i), wide_at(row, 1, i), wide_at(row, 2, i),
                     wide_at(row, 3, i));
}

INLINE void set_sums(RowSums *row, size_t i, ColorSums sums) {
    set_wide(row, 0, i, sums.r);
    set_wide(row, 1, i, sums.g);
    set_wide(row, 2, i, sums.b);
    set_wide(row, 3, i, sums.weight);
}

typedef struct {
    const uint16_t *r, *g, *b, *a;
} TapRows;

static TapRows rows_of_tap(Taps *taps, int tap) {
    return (TapRows){taps_row(taps, 0, tap), taps_row(taps, 1, tap), taps_row(taps, 2, tap),
                     taps_row(taps, ALPHA, tap)};
}

INLINE Pixel tap_at(TapRows rows, size_t i) {
    return Pixel(rows.r[i], rows.g[i], rows.b[i], rows.a[i]);
}

typedef void RowLoop(TileDraw *draw, Taps *taps, TapRows centres, RowSums *row);

#define DEFINE_LOOP(kind, name, file, Uniforms, call, last_call)                                   \
    static void name##_loop(TileDraw *draw, Taps *taps, TapRows centres, RowSums *row) {           \
        LOAD_UNIFORMS(Uniforms, draw->first);                                                      \
        Window window = taps->window;                                                              \
        size_t width = draw->width;                                                                \
        for (int tap = 0; tap < taps_count(taps); tap++) {                                         \
            int weight OFFERED = table ? table[tap] : 0;                                           \
            int x OFFERED = tap % window.width - window.width / 2;                                 \
            int y OFFERED = tap / window.width - window.height / 2;                                \
            TapRows rows = rows_of_tap(taps, tap);                                                 \
            INDEPENDENT for (size_t i = 0; i < width; i++) {                                       \
                ColorSums sums = sums_at(row, i);                                                  \
                Pixel pixel = tap_at(rows, i);                                                     \
                Pixel centre OFFERED = tap_at(centres, i);                                         \
                set_sums(row, i, call);                                                            \
            }                                                                                      \
        }                                                                                          \
        INDEPENDENT for (size_t i = 0; i < width; i++) {                                           \
            ColorSums sums = sums_at(row, i);                                                      \
            set_pixel(&draw->pixels, i, last_call);                                                \
        }                                                                                          \
    }
COLOR_SUMS_SHADERS(DEFINE_LOOP)

#define LIST_LOOP(kind, name, ...) [SHADER_##name] = name##_loop,
static RowLoop *const row_loops[SHADER_COUNT] = {COLOR_SUMS_SHADERS(LIST_LOOP)};

bool draw_color_sums(TileDraw *draw) {
    Taps taps;
    if (!taps_prepare(&taps, draw, true, 3))
        return false;
    RowSums row;
    for (int y = 0; y < rectangle_height(draw->tile->area); y++) {
        taps_move_to(&taps, y);
        memset(&row, 0, sizeof row);
        TapRows centres = {taps_centres(&taps, 0), taps_centres(&taps, 1), taps_centres(&taps, 2),
                           taps_centres(&taps, ALPHA)};
        row_loops[draw->tile->variant.shader](draw, &taps, centres, &row);
        finish_pixels(draw, y);
    }
    return true;
}
