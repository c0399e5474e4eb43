// From a matrix to the effects that carry it out.
#pragma once

#include "effect/builder.h"

// The filter's largest radius. An image that shrinks further is scaled down first.
enum { MAX_WARP_RADIUS = 32 };

// For an image of `shape`, which `forward` puts on a canvas. An ERROR_USAGE if it is singular, or
// scales beyond reason.
bool warp_of(Matrix forward, Shape shape, int width, int height, Warp *warp, Error *error);

// Adds `effect`, whose output gives the canvas, as one that looks through `warp`.
bool builder_add_warp(EffectBuilder *builder, Effect effect, Warp warp, Error *error);

// The image on a canvas of the background. It is lossless if the matrix only moves pixels.
bool builder_add_transform(EffectBuilder *builder, Warp warp, int width, int height,
                           Color background, Error *error);
