// A pixel needs its left neighbour, so a row cannot be unfiltered in parallel. Several rows can,
// a lane each, when every row runs one pixel behind the row above it.
#include "codec/png/png_wavefront.h"

#include "base/cpu.h"
#include "codec/png/png_filter_type.h"

#if HAVE_AVX2_PATHS
#include <immintrin.h>
#include <stdbool.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

enum { VECTOR = 32 };

typedef struct {
    const uint8_t *filtered; // after the first filter byte
    const uint8_t *above;
    uint8_t *rows;
    ptrdiff_t size, pixel_bytes;
    int count;
    __m256i is_sub, is_up, is_average, is_paeth; // masks of the lanes
    __m256i left, corner;
} Wavefront;

AVX2 INLINE __m256i distance(__m256i a, __m256i b) {
    return _mm256_or_si256(_mm256_subs_epu8(a, b), _mm256_subs_epu8(b, a));
}

AVX2 INLINE __m256i at_most(__m256i a, __m256i b) {
    return _mm256_cmpeq_epi8(_mm256_min_epu8(a, b), a);
}

// As paeth() in png_filter.c.
AVX2 INLINE __m256i paeth(__m256i left, __m256i above, __m256i corner) {
    __m256i left_cost = distance(above, corner);
    __m256i above_cost = distance(left, corner);
    __m256i side = _mm256_blendv_epi8(above, left, at_most(left_cost, above_cost));
    __m256i is_between = _mm256_xor_si256(at_most(corner, left), at_most(corner, above));
    __m256i is_further =
        at_most(_mm256_min_epu8(left_cost, above_cost), distance(left_cost, above_cost));
    return _mm256_blendv_epi8(side, corner, _mm256_andnot_si256(is_further, is_between));
}

// Advances every lane by a pixel. `top` has the pixel above the first lane in its lowest bytes.
AVX2 INLINE __m256i advance(Wavefront *wave, __m256i residual, __m256i top, int lane_bytes) {
    __m256i left = wave->left;
    __m256i above = lane_bytes == 4
                        ? _mm256_blend_epi32(_mm256_permutevar8x32_epi32(
                                                 left, _mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6)),
                                             top, 1)
                        : _mm256_blend_epi32(_mm256_permute4x64_epi64(left, 0x90), top, 3);
    __m256i odd = _mm256_and_si256(_mm256_xor_si256(left, above), _mm256_set1_epi8(1));
    __m256i average = _mm256_sub_epi8(_mm256_avg_epu8(left, above), odd);
    __m256i simple = _mm256_or_si256(
        _mm256_or_si256(_mm256_and_si256(left, wave->is_sub), _mm256_and_si256(above, wave->is_up)),
        _mm256_and_si256(average, wave->is_average));
    wave->left =
        _mm256_add_epi8(_mm256_add_epi8(residual, simple),
                        _mm256_and_si256(paeth(left, above, wave->corner), wave->is_paeth));
    wave->corner = above;
    return wave->left;
}

// At the ends of the rows, where some lanes are outside. `at` is the first lane's byte.
AVX2 INLINE void careful_step(Wavefront *wave, ptrdiff_t at, int lane_bytes) {
    uint8_t lanes[VECTOR] = {0};
    uint8_t top[VECTOR] = {0};
    if (at < wave->size)
        memcpy(top, wave->above + at, wave->pixel_bytes);
    for (ptrdiff_t y = 0, x = at; y < wave->count && x >= 0; y++, x -= wave->pixel_bytes)
        if (x < wave->size)
            memcpy(lanes + y * lane_bytes, wave->filtered + y * (wave->size + 1) + x,
                   wave->pixel_bytes);
    _mm256_storeu_si256((void *)lanes, advance(wave, _mm256_loadu_si256((void *)lanes),
                                               _mm256_loadu_si256((void *)top), lane_bytes));
    for (ptrdiff_t y = 0, x = at; y < wave->count && x >= 0; y++, x -= wave->pixel_bytes)
        if (x < wave->size)
            memcpy(wave->rows + y * wave->size + x, lanes + y * lane_bytes, wave->pixel_bytes);
}

// The bytes at `pixel`, in every lane.
AVX2 INLINE __m256i spread(const uint8_t *pixel, int lane_bytes) {
    int64_t value = 0;
    memcpy(&value, pixel, lane_bytes);
    return lane_bytes == 4 ? _mm256_set1_epi32((int)value) : _mm256_set1_epi64x(value);
}

// Broadcasts and blends, because lanes put together in memory would stall the load.
AVX2 INLINE __m256i load_lanes(const uint8_t *base, const ptrdiff_t *from, int lane_bytes) {
#define LANE(y) spread(base + from[y], lane_bytes)
    if (lane_bytes == 8)
        return _mm256_blend_epi32(_mm256_blend_epi32(LANE(0), LANE(1), 0x0C),
                                  _mm256_blend_epi32(LANE(2), LANE(3), 0xC0), 0xF0);
#define PAIR(y) _mm256_blend_epi32(LANE(y), LANE((y) + 1), 0xAA)
    return _mm256_blend_epi32(_mm256_blend_epi32(PAIR(0), PAIR(2), 0xCC),
                              _mm256_blend_epi32(PAIR(4), PAIR(6), 0xCC), 0xF0);
}

// Moves whole lanes. Bytes do not mix, and the next pixel overwrites the spare ones.
AVX2 INLINE void quick_step(Wavefront *wave, ptrdiff_t at, const ptrdiff_t *from,
                            const ptrdiff_t *to, int lane_bytes) {
    __m256i residual = load_lanes(wave->filtered + at, from, lane_bytes);
    uint8_t out[VECTOR];
    _mm256_storeu_si256((void *)out,
                        advance(wave, residual, spread(wave->above + at, lane_bytes), lane_bytes));
    // From the last lane, so that a real row overwrites the unused lanes that share its place.
    for (int y = VECTOR / lane_bytes - 1; y >= 0; y--)
        memcpy(wave->rows + to[y] + at, out + (ptrdiff_t)y * lane_bytes, lane_bytes);
}

AVX2 INLINE void run(Wavefront wave, int lane_bytes) {
    uint8_t filters[VECTOR];
    ptrdiff_t from[VECTOR / 4];
    ptrdiff_t to[VECTOR / 4];
    for (int lane = 0; lane < VECTOR / lane_bytes; lane++) {
        ptrdiff_t y = MIN(lane, wave.count - 1);
        memset(filters + (ptrdiff_t)lane * lane_bytes, wave.filtered[y * (wave.size + 1) - 1],
               lane_bytes);
        to[lane] = y * (wave.size - wave.pixel_bytes);
        from[lane] = to[lane] + y;
    }
    __m256i filter = _mm256_loadu_si256((void *)filters);
    wave.is_sub = _mm256_cmpeq_epi8(filter, _mm256_set1_epi8(FILTER_SUB));
    wave.is_up = _mm256_cmpeq_epi8(filter, _mm256_set1_epi8(FILTER_UP));
    wave.is_average = _mm256_cmpeq_epi8(filter, _mm256_set1_epi8(FILTER_AVERAGE));
    wave.is_paeth = _mm256_cmpeq_epi8(filter, _mm256_set1_epi8(FILTER_PAETH));

    ptrdiff_t lag = (wave.count - 1) * wave.pixel_bytes;
    ptrdiff_t at = 0;
    for (; at < lag; at += wave.pixel_bytes)
        careful_step(&wave, at, lane_bytes);
    for (; at + lane_bytes <= wave.size; at += wave.pixel_bytes)
        quick_step(&wave, at, from, to, lane_bytes);
    for (; at < wave.size + lag; at += wave.pixel_bytes)
        careful_step(&wave, at, lane_bytes);
}

AVX2 int png_unfilter_wavefront(const uint8_t *filtered, int count, const uint8_t *above,
                                size_t size, int pixel_bytes, uint8_t *rows) {
    Wavefront wave = {
        .filtered = filtered + 1,
        .above = above,
        .rows = rows,
        .size = (ptrdiff_t)size,
        .pixel_bytes = pixel_bytes,
        .count = MIN(count, pixel_bytes <= 4 ? 8 : 4),
    };
    if (pixel_bytes <= 4)
        run(wave, 4);
    else
        run(wave, 8);
    return wave.count;
}
#endif
