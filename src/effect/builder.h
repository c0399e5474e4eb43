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

// Its means weigh colour by alpha, and heed --linear.
EffectBuilder builder_start(const EffectInput *input, Effect *effects);

// Its passes leave alpha out, so they are right only where that is even.
void builder_ignore_alpha(EffectBuilder *builder);

// What `effect` leaves zero of its output is as before.
Effect *builder_add(EffectBuilder *builder, Effect effect);

// The same for an effect that uses shaders/common/blend.glsl. It makes an extended image where
// later means need one, as they do after a mean that `overshoots`.
Effect *builder_add_mean(EffectBuilder *builder, Effect effect, bool overshoots);

// Has the last mean make an ordinary image again.
void builder_settle(EffectBuilder *builder);

// A mean of a row's or a column's pixels. `weights` run from the centre out to `radius`.
bool builder_add_line(EffectBuilder *builder, bool of_columns, const double *weights, int radius,
                      Edge edge, Error *error);

enum { MAX_LINE_RADIUS = 15 };

// A canvas of `width` and `height` with the image at `left` and `top`.
void builder_add_place(EffectBuilder *builder, int width, int height, int left, int top,
                       Color background);

// The format that holds an image and what shows around it.
PixelFormat format_with_background(PixelFormat format, Color background);

// The same at a depth that holds the background exactly, for a canvas that is only copied to.
PixelFormat format_around(PixelFormat format, Color background);
