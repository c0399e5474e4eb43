// Random images and steps, and running them through the engine.
#pragma once

#include "steps/steps.h"
#include "support/reference.h"
#include "support/test.h"

typedef enum {
    ALPHA_ANY,     // with many pixels that are transparent, barely visible, or opaque
    ALPHA_SOLID,   // at least a quarter, so that dividing by it amplifies errors only a little
    ALPHA_PATCHES, // opaque but for a corner, so that tiles differ in kind
} AlphaStyle;

MemoryImage blank_image(int width, int height, PixelFormat format);
MemoryImage random_image(Random *random, int width, int height, PixelFormat format,
                         AlphaStyle style);
PixelFormat nth_format(int index); // of eight
PixelFormat random_format(Random *random);

RefStep random_kernel(Random *random, int max_side);
RefStep random_step(Random *random, RefKind kind);
RefStep random_linear_step(Random *random);

// Steps of every kind, in regions too. Unless `may_be_sharp`, one that
// turns a rounding into a jump comes only first. Returns how many, at most `most`.
int random_steps(Random *random, RefStep *steps, int most, int max_kernel_side, bool may_be_sharp);

// Through the text that a user would type.
Chain chain_of(const RefStep *steps, int count);

// From pairs of a name and a value, up to a NULL name.
Chain chain_of_words(const char *const *words);

// cmocka's group set-up and tear-down, which start and stop `test_engine`, for the device that
// FRAGFX_DEVICE names.
extern Engine *test_engine;
int engine_set_up(void **state);
int engine_tear_down(void **state);

// Its EGL device.
const DeviceInfo *test_device(void);

extern Color test_background; // what filtered() uses; at first, transparent

MemoryImage filtered(const MemoryImage *input, const Chain *chain, int depth, Tuning tuning,
                     int workers);

// At the input's depth, through chain_of_words().
#define WORDS(...) ((const char *[]){__VA_ARGS__, NULL})
MemoryImage filtered_by(const MemoryImage *input, const char *const *words);

// How `output` falls short of the reference, or NULL.
const char *disagreement(const MemoryImage *input, const RefStep *steps, int count,
                         const MemoryImage *output);

// Filters and checks, and frees the input.
void check_steps(MemoryImage input, const RefStep *steps, int count, int depth, int seed);

void assert_same_pixels(const MemoryImage *a, const MemoryImage *b, int seed);
