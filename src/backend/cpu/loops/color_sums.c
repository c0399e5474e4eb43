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

typedef void RowLoop(TileDraw *draw, Taps *taps, RowSums *row);

#define DEFINE_COLOR_SUMS(kind, name, file, Uniforms, call, last_call)                             \
    static void name##_loop(TileDraw *draw, Taps *taps, RowSums *row) {                            \
        LOAD_UNIFORMS(Uniforms, draw->first);                                                      \
        size_t width = draw->width;                                                                \
        for (int tap = 0; tap < taps_count(taps); tap++) {                                         \
            int weight = draw->first->table->values[tap];                                          \
            TapRows rows = rows_of_tap(taps, tap);                                                 \
            INDEPENDENT for (size_t i = 0; i < width; i++) {                                       \
                ColorSums sums = sums_at(row, i);                                                  \
                Pixel pixel = tap_at(rows, i);                                                     \
                set_sums(row, i, call);                                                            \
            }                                                                                      \
        }                                                                                          \
        INDEPENDENT for (size_t i = 0; i < width; i++) {                                           \
            ColorSums sums = sums_at(row, i);                                                      \
            set_pixel(&draw->pixels, i, last_call);                                                \
        }                                                                                          \
    }
COLOR_SUMS_SHADERS(DEFINE_COLOR_SUMS)

// In `line`, the sums of one row of taps: a ShortSum for each colour, and the weights in
// low[ALPHA].
INLINE void add_to_line(RowSums *line, size_t i, uint weight, Pixel pixel) {
    const int colors[] = {pixel.r, pixel.g, pixel.b};
    for (int c = 0; c < 3; c++) {
        ShortSum sum =
            short_sum_add(ShortSum(line->high[c][i], line->low[c][i]), weight, colors[c]);
        set_wide(line, c, i, Wide(sum.top, sum.low));
    }
    line->low[ALPHA][i] += weight;
}

// Leaves `line` zeroed.
static void take_line(RowSums *restrict row, RowSums *restrict line, size_t width) {
    for (size_t i = 0; i < width; i++) {
        for (int c = 0; c < 3; c++) {
            ShortSum sum = ShortSum(line->high[c][i], line->low[c][i]);
            set_wide(row, c, i, wide_add_short(wide_at(row, c, i), sum));
            set_wide(line, c, i, Wide(0, 0));
        }
        set_wide(row, ALPHA, i, wide_add(wide_at(row, ALPHA, i), Wide(0, line->low[ALPHA][i])));
        line->low[ALPHA][i] = 0;
    }
}

// Until the end, draw->pixels holds the centres.
#define DEFINE_WEIGHT(kind, name, file, Uniforms, call)                                            \
    static void name##_loop(TileDraw *draw, Taps *taps, RowSums *row) {                            \
        LOAD_UNIFORMS(Uniforms, draw->first);                                                      \
        size_t width = draw->width;                                                                \
        for (int c = 0; c < 4; c++)                                                                \
            samples_load(taps_centres(taps, c), 16, width, draw->pixels.channels[c]);              \
        RowSums line = *row;                                                                       \
        Window window = taps->window;                                                              \
        for (int y = -window.height / 2, tap = 0; y <= window.height / 2; y++) {                   \
            for (int x = -window.width / 2; x <= window.width / 2; x++) {                          \
                TapRows rows = rows_of_tap(taps, tap++);                                           \
                INDEPENDENT for (size_t i = 0; i < width; i++) {                                   \
                    Pixel pixel = tap_at(rows, i), centre = pixel_at(&draw->pixels, i);            \
                    add_to_line(&line, i, call, pixel);                                            \
                }                                                                                  \
            }                                                                                      \
            take_line(row, &line, width);                                                          \
        }                                                                                          \
        INDEPENDENT for (size_t i = 0; i < width; i++)                                             \
            set_pixel(&draw->pixels, i, color_sums_mean(sums_at(row, i), ONE));                    \
    }
WEIGHT_SHADERS(DEFINE_WEIGHT)

#define LIST_LOOP(kind, name, ...) [SHADER_##name] = name##_loop,
static RowLoop *const row_loops[SHADER_COUNT] = {COLOR_SUMS_SHADERS(LIST_LOOP)
                                                     WEIGHT_SHADERS(LIST_LOOP)};

bool draw_color_sums(TileDraw *draw) {
    Taps taps;
    if (!taps_prepare(&taps, draw, true, 3))
        return false;
    RowSums row;
    for (int y = 0; y < rectangle_height(draw->tile->area); y++) {
        taps_move_to(&taps, y);
        memset(&row, 0, sizeof row);
        row_loops[draw->tile->variant.shader](draw, &taps, &row);
        finish_pixels(draw, y);
    }
    return true;
}
