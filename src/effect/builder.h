// Builds the effects of a step that takes several passes, each from the image before.
#pragma once

#include "effect/input.h"

typedef struct {
    Effect *next;
    Shape shape; // after the effects so far
    Blending blending;
    AlphaUse alpha_use;
    const Table *light;
} EffectBuilder;

// Starts a builder whose means weigh colour by alpha, and heed --linear.
EffectBuilder builder_start(const EffectInput *input, Effect *effects);

// Makes the builder's later passes ignore alpha, so they are right only where alpha is constant.
void builder_ignore_alpha(EffectBuilder *builder);

// Appends `effect`. A size or a format that it leaves zero stays as it was.
Effect *builder_add(EffectBuilder *builder, Effect effect);

// Appends an effect that uses shaders/common/blend.glsl. Its output is an extended image
// (premultiplied or linear, at more bits) where later means need one, as they do after a mean that
// `overshoots`.
Effect *builder_add_mean(EffectBuilder *builder, Effect effect, bool overshoots);

// Makes the last mean give an ordinary image again instead of an extended one.
void builder_settle(EffectBuilder *builder);

// Appends a symmetric mean along rows or columns. `weights` run from the centre out to `radius`.
bool builder_add_line(EffectBuilder *builder, bool of_columns, const double *weights, int radius,
                      Edge edge, Error *error);

enum { MAX_LINE_RADIUS = 15 };

// Appends a pass that puts the image at `left` and `top` on a canvas of `width` and `height`.
void builder_add_place(EffectBuilder *builder, int width, int height, int left, int top,
                       Color background);

// Returns the format that holds both an image and the background that shows around it.
PixelFormat format_with_background(PixelFormat format, Color background);

// Returns that format at a depth that holds the background exactly, for a canvas that is only
// copied to.
PixelFormat format_around(PixelFormat format, Color background);
