// The shaders that read a window one channel at a time, as in shaders/egl/window_pass.glsl.
#include "backend/cpu/loops/sums.h"
#include "backend/cpu/loops/taps.h"

// The taps of a square window come in whole groups of so many, after the first.
enum { GROUP = 8, MAX_RANKED_TAPS = 31 * 31 };

// Fills a row of one plane: with 32-bit samples, or for the kinds that pick one, with stored ones.
typedef void PlaneLoop(const Effect *effect, Taps *taps, int plane, void *result);

#define WITH_DEPTH(taps, function, ...)                                                            \
    ((taps)->depth == 8 ? function(__VA_ARGS__, 8) : function(__VA_ARGS__, 16))

INLINE void take_rows(Taps *taps, int plane, int first, int count, const void **rows) {
    for (int k = 0; k < count; k++)
        rows[k] = taps_row(taps, plane, first + k);
}

static void sum_window(const Effect *effect, Taps *taps, int plane, Sums *sums) {
    sums_start(sums, sum_form(taps->depth, false), false, taps->length);
    for (int tap = 0; tap < taps_count(taps); tap++)
        if (effect->table->values[tap] != 0)
            sums_add(sums, taps_row(taps, plane, tap), effect->table->values[tap]);
    sums_end(sums);
}

#define DEFINE_SUM(kind, name, file, Uniforms, call)                                               \
    INLINE void name##_at(const Effect *effect, const Sums *sums, int32_t *result, int depth) {    \
        LOAD_UNIFORMS(Uniforms, effect);                                                           \
        INDEPENDENT for (size_t i = 0, length = sums->length; i < length; i++) {                   \
            Sum sum = sum_at(sums, i, sum_form(depth, false));                                     \
            result[i] = call;                                                                      \
        }                                                                                          \
    }                                                                                              \
    static void name##_loop(const Effect *effect, Taps *taps, int plane, void *result) {           \
        Sums sums;                                                                                 \
        sum_window(effect, taps, plane, &sums);                                                    \
        WITH_DEPTH(taps, name##_at, effect, &sums, result);                                        \
    }
SUM_SHADERS(DEFINE_SUM)

#define SQUARE_TAP(k)                                                                              \
    (picks ? stored_at(rows[k], depth, i) : from_depth(stored_at(rows[k], depth, i), depth))
#define DEFINE_SQUARE(kind, name, file, Uniforms, call)                                            \
    INLINE void name##_at(const Effect *effect, Taps *taps, int plane, void *result, int depth) {  \
        LOAD_UNIFORMS(Uniforms, effect);                                                           \
        const bool picks = KIND_##kind == KIND_PICK_OF_SQUARE;                                     \
        const void *rows[9];                                                                       \
        take_rows(taps, plane, 0, 9, rows);                                                        \
        INDEPENDENT for (size_t i = 0, length = taps->length; i < length; i++) {                   \
            int nw = SQUARE_TAP(0), n = SQUARE_TAP(1), ne = SQUARE_TAP(2);                         \
            int w = SQUARE_TAP(3), c OFFERED = SQUARE_TAP(4), e = SQUARE_TAP(5);                   \
            int sw = SQUARE_TAP(6), s = SQUARE_TAP(7), se = SQUARE_TAP(8);                         \
            set_stored(result, picks ? depth : 32, i, call);                                       \
        }                                                                                          \
    }                                                                                              \
    DEFINE_FOR_BOTH_DEPTHS(name)

#define DEFINE_FOR_BOTH_DEPTHS(name)                                                               \
    static void name##_loop(const Effect *effect, Taps *taps, int plane, void *result) {           \
        WITH_DEPTH(taps, name##_at, effect, taps, plane, result);                                  \
    }
SQUARE_SHADERS(DEFINE_SQUARE)
PICK_OF_SQUARE_SHADERS(DEFINE_SQUARE)

#define DEFINE_PICK(kind, name, file, Uniforms, call)                                              \
    INLINE void name##_at(const Effect *effect, Taps *taps, int plane, void *result, int depth) {  \
        LOAD_UNIFORMS(Uniforms, effect);                                                           \
        size_t length = taps->length;                                                              \
        memcpy(result, taps_row(taps, plane, 0), length *depth / 8);                               \
        for (int tap = 1; tap < taps_count(taps); tap += GROUP) {                                  \
            const void *rows[GROUP];                                                               \
            take_rows(taps, plane, tap, GROUP, rows);                                              \
            INDEPENDENT for (size_t i = 0; i < length; i++) {                                      \
                int kept = stored_at(result, depth, i);                                            \
                for (int k = 0; k < GROUP; k++) {                                                  \
                    int value = stored_at(rows[k], depth, i);                                      \
                    kept = call;                                                                   \
                }                                                                                  \
                set_stored(result, depth, i, kept);                                                \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
    DEFINE_FOR_BOTH_DEPTHS(name)
PICK_SHADERS(DEFINE_PICK)

// For each sample, how many of `count` rows are below its level.
INLINE void count_below(const void *const *rows, int count, const void *levels, size_t length,
                        uint16_t *restrict below, int depth) {
    for (size_t i = 0; i < length; i++)
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a window has at least one tap
        below[i] = stored_at(rows[0], depth, i) < stored_at(levels, depth, i);
    for (int tap = 1; tap < count; tap += GROUP) {
        const void *group[GROUP];
        memcpy(group, rows + tap, sizeof group);
        INDEPENDENT for (size_t i = 0; i < length; i++) {
            uint8_t few = 0;
            uint16_t more = 0;
            for (int k = 0; k < GROUP; k++) {
                bool is_below = stored_at(group[k], depth, i) < stored_at(levels, depth, i);
                few += is_below;
                more += is_below;
            }
            // A count as wide as the samples fills the same lanes.
            below[i] += depth == 8 ? few : more;
        }
    }
}

#define DEFINE_RANK(kind, name, file, Uniforms, call)                                              \
    INLINE void name##_at(const Effect *effect, Taps *window, int plane, void *result,             \
                          int depth) {                                                             \
        LOAD_UNIFORMS(Uniforms, effect);                                                           \
        uint16_t taps = taps_count(window);                                                        \
        size_t length = window->length;                                                            \
        const void *rows[MAX_RANKED_TAPS];                                                         \
        take_rows(window, plane, 0, taps, rows);                                                   \
        ALIGNED uint16_t counts[MAX_SAMPLES];                                                      \
        for (size_t i = 0; i < length; i++)                                                        \
            set_stored(result, depth, i, 1 << (depth - 1));                                        \
        for (int bit = 1 << (depth - 1); bit > 0; bit >>= 1) {                                     \
            count_below(rows, taps, result, length, counts, depth);                                \
            INDEPENDENT for (size_t i = 0; i < length; i++) {                                      \
                int below = counts[i];                                                             \
                set_stored(result, depth, i,                                                       \
                           stored_at(result, depth, i) - ((call) ? 0 : bit) + (bit >> 1));         \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
    DEFINE_FOR_BOTH_DEPTHS(name)
RANK_SHADERS(DEFINE_RANK)

#define LIST_LOOP(kind, name, ...) [SHADER_##name] = name##_loop,
static PlaneLoop *const plane_loops[SHADER_COUNT] = {SUM_SHADERS(LIST_LOOP) SQUARE_SHADERS(
    LIST_LOOP) PICK_OF_SQUARE_SHADERS(LIST_LOOP) PICK_SHADERS(LIST_LOOP) RANK_SHADERS(LIST_LOOP)};

bool draw_window(TileDraw *draw) {
    const Tile *tile = draw->tile;
    ShaderKind kind = shader_infos[tile->variant.shader].kind;
    PlaneLoop *loop = plane_loops[tile->variant.shader];
    bool picks = kind != KIND_SUM && kind != KIND_SQUARE;
    Taps taps;
    if (!taps_prepare(&taps, draw, false, kind == KIND_RANK ? pass_taps(tile->pass) : GROUP))
        return false;
    ALIGNED uint16_t picked[MAX_SAMPLES];
    for (int y = 0; y < rectangle_height(tile->area); y++) {
        taps_move_to(&taps, y);
        if (!taps.planes[0]) {
            loop(draw->first, &taps, 0, picks ? (void *)picked : draw->samples);
            picks ? finish_stored(draw, y, picked) : finish_samples(draw, y);
            continue;
        }
        for (int c = 0; c < tile->input.format.colors; c++) {
            loop(draw->first, &taps, c, picks ? (void *)picked : draw->pixels.channels[c]);
            if (picks)
                samples_load(picked, 16, draw->width, draw->pixels.channels[c]);
        }
        planes_spread_gray(&draw->pixels, tile->input.format.colors, draw->width);
        finish_pixels(draw, y);
    }
    return true;
}
