// Turns a matrix into the effects that carry it out.
#pragma once

#include "effect/builder.h"

// The filter's largest radius. An image that shrinks further is scaled down first.
enum { MAX_WARP_RADIUS = 32 };

// Prepares the warp for an image of `shape`, which `forward` puts on a canvas. It is an ERROR_USAGE
// if the matrix is singular, or scales beyond reason.
bool warp_of(Matrix forward, Shape shape, int width, int height, Warp *warp, Error *error);

// Appends `effect` as one that samples its input through `warp`. Its output gives the canvas.
bool builder_add_warp(EffectBuilder *builder, Effect effect, Warp warp, Error *error);

// Appends the effects that put the image on a canvas of the background. They are lossless if the
// matrix only moves pixels.
bool builder_add_transform(EffectBuilder *builder, Warp warp, int width, int height,
                           Color background, Error *error);
