// The shaders of the exact steps, which src/effect/catalog.h names.
#pragma once

#include "effect/catalog.h"

#include <stddef.h>

enum { MAX_UNIFORM_BYTES = 96 };

// A shader's kind says which loop a backend puts around its calls, and what they may pass beside
// `uniforms` and `table`.
typedef enum {
    KIND_NONE,
    KIND_PIXEL, // gives a Pixel from `pixel`, its `centre` before the step, and its `x` and `y`
    // The next five kinds read a window, one channel at a time, and keep alpha.
    KIND_SUM,            // gives a sample from the `sum` of the taps, weighted by the table
    KIND_SQUARE,         // gives a sample from those of a 3x3 window: `nw`, `n` ... `c` ... `se`
    KIND_PICK_OF_SQUARE, // picks one sample of a 3x3 window, at any depth
    KIND_PICK,           // gives either `kept` or `value`, for each tap in turn
    KIND_RANK,           // says whether the result reaches a level that `below` of `taps` are below
    // The shader gives a weight of up to 2^24 for a mean of the window, from a tap's `pixel` and
    // its `x` and `y` from the `centre`. Alpha is kept.
    KIND_WEIGHT,
    // The shader gives new `sums` for each tap's `pixel` and its `weight` from the table. A second
    // call makes a Pixel of them.
    KIND_COLOR_SUMS,
    KIND_MEAN, // has no calls: a weighted mean along a row or a column
    KIND_WARP, // gives a Pixel from the sampled `pixel`, how far it is `covered`, and the `centre`
} ShaderKind;

#define SHADER_ID(kind, name, ...) SHADER_##name,
typedef enum { SHADER_NONE, ALL_SHADERS(SHADER_ID) SHADER_COUNT } ShaderId;

typedef struct {
    const char *name;
    ShaderKind kind;
    const char *kind_name;
    const char *file;
    const char *uniforms; // the type
    size_t uniforms_size;
    const char *calls[2];
} ShaderInfo;

extern const ShaderInfo shader_infos[SHADER_COUNT];
