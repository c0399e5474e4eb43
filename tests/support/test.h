// cmocka, seeded random numbers, and checks that show an Error's message.
#pragma once

#include "base/error.h"
#include "base/util.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// cmocka leaves a failed test by longjmp, which the analyser cannot know.
#define fail_now(...)                                                                              \
    do {                                                                                           \
        fail_msg(__VA_ARGS__);                                                                     \
        abort();                                                                                   \
    } while (0)

// These expect a variable `error`.
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_now("%s: %s", #call, error.message);                                              \
    } while (0)

#define assert_refused(call, expected_kind, words)                                                 \
    do {                                                                                           \
        if (call)                                                                                  \
            fail_now("%s succeeded; expected '%s'", #call, words);                                 \
        if (error.kind != (expected_kind) || !strstr(error.message, words))                        \
            fail_now("expected '%s', got %d '%s'", words, error.kind, error.message);              \
    } while (0)

#define TEST(name) static void name(__attribute__((unused)) void **state)

typedef struct {
    uint64_t state;
} Random;

// SplitMix64.
static inline uint32_t random_bits(Random *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15ULL;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
    return (uint32_t)((z ^ (z >> 31)) >> 32);
}

// Both ends included.
static inline int random_int(Random *random, int low, int high) {
    return low + (int)(random_bits(random) % (uint32_t)(high - low + 1));
}

static inline double random_real(Random *random, double low, double high) {
    return low + (high - low) * random_bits(random) / 4294967296.0;
}

static inline bool one_in(Random *random, int count) {
    return random_int(random, 1, count) == 1;
}

// FRAGFX_TEST_EFFORT=20 runs twenty times as many seeds.
static inline int rounds(int usual) {
    const char *effort = getenv("FRAGFX_TEST_EFFORT");
    return usual * (effort ? (int)strtol(effort, NULL, 10) : 1);
}
