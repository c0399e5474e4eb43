// Lets the C compiler read the shaders of the exact steps, which keep to what C and GLSL share:
// scalars, and structs that are passed by value. shaders/egl/dialect.glsl is the same for GLSL.
//
// Include it after every other header, because it makes macros of int(), uint() and float(). Code
// that calls the shaders needs -fwrapv, as GLSL's integers wrap around.
#pragma once

#include "base/cpu.h"
#include "image/color/color.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name types
#define STRUCT(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name

// A struct with the layout that std140 gives it, so that its bytes can fill a uniform block.
#define UNIFORMS(name)                                                                             \
    typedef struct name name;                                                                      \
    struct __attribute__((aligned(16))) name

#define DEFINE_BOUNDS(type)                                                                        \
    INLINE type min_##type(type a, type b) {                                                       \
        return a < b ? a : b;                                                                      \
    }                                                                                              \
    INLINE type max_##type(type a, type b) {                                                       \
        return a > b ? a : b;                                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_BOUNDS(int)
DEFINE_BOUNDS(uint)
DEFINE_BOUNDS(float)

#define FOR_TYPE_OF(value, name)                                                                   \
    _Generic(value, int : name##_int, uint : name##_uint, float : name##_float)
#define min(a, b) FOR_TYPE_OF(b, min)(a, b)
#define max(a, b) FOR_TYPE_OF(b, max)(a, b)
#define clamp(value, low, high) min(max(value, low), high)
#define sqrt(value) _Generic(value, float : sqrtf, default : sqrt)(value)
#define ceil(value) _Generic(value, float : ceilf, default : ceil)(value)

INLINE int floatBitsToInt(float value) {
    int bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#define int(value) ((int)(value))
#define uint(value) ((uint)(value))
#define float(value) ((float)(value))

#define Pixel(...) ((Pixel){__VA_ARGS__})
#define Sum(...) ((Sum){__VA_ARGS__})
#define Wide(...) ((Wide){__VA_ARGS__})
#define Blend(...) ((Blend){__VA_ARGS__})
#define ColorSums(...) ((ColorSums){__VA_ARGS__})
#define ShortSum(...) ((ShortSum){__VA_ARGS__})
#define Tent(...) ((Tent){__VA_ARGS__})
#define TentPair(...) ((TentPair){__VA_ARGS__})

#include "shaders/common/fixed.glsl"
#include "shaders/common/pixel.glsl"

// The values of a Table, four to an entry.
typedef const int32_t *Sampler;

INLINE Pixel table_entry(Sampler table, int index) {
    return Pixel(table[4 * index], table[4 * index + 1], table[4 * index + 2],
                 table[4 * index + 3]);
}

INLINE Pixel pixel_of_color(Color color) {
    return Pixel(color.red, color.green, color.blue, color.alpha);
}

#include "shaders/common/alpha.glsl"
#include "shaders/common/blend.glsl"
#include "shaders/common/warp.glsl"
