#include "backend/cpu/cpu.h"

#include "backend/cpu/loops/entry_points.h"
#include "base/cpu.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
    const char *name;
    CpuDraw *draw;
} Loops;

static Loops choose_loops(void) {
#if HAVE_AVX2_PATHS
    const char *limit = getenv("FRAGFX_VECTORS");
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    !(limit && strcasecmp(limit, "sse2") == 0);
    bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") &&
                      !(limit && strcasecmp(limit, "avx2") == 0);
    if (has_avx2)
        return has_avx512 ? (Loops){"AVX-512", cpu_draw_avx512} : (Loops){"AVX2", cpu_draw_avx2};
#endif
#if defined(__x86_64__)
    return (Loops){"SSE2", cpu_draw_baseline};
#elif defined(__aarch64__)
    return (Loops){"NEON", cpu_draw_baseline};
#else
    return (Loops){"the compiler's default instructions", cpu_draw_baseline};
#endif
}

Backend cpu_backend(Scratch *scratch) {
    // So many rows share their margins well, and the copies of a tile's input stay in the cache.
    enum { TILE_ROWS = 64 };
    return (Backend){{RUN, TILE_ROWS, MAX_BAND_SOURCES, INFINITY}, choose_loops().draw, scratch};
}

const char *cpu_vectors(void) {
    return choose_loops().name;
}
