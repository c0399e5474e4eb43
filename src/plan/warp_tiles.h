// What a tile of a warp reads, and what shaders/common/warp.glsl is told of it.
#pragma once

#include "effect/effect.h"
#include "image/rectangle.h"

// With the filter's largest radius, this keeps a tile's coordinates within 16 bits.
enum { MAX_WARP_TILE = 256 };

// Returns the pixels of the source that `part` of the output reads. The rectangle is empty if none
// shows there.
Rectangle warp_source_box(const Warp *warp, Shape source, Rectangle part);

struct WarpUniforms;

// Gives the uniforms for a tile whose input holds the rectangle `held` of the source.
void warp_uniforms(const Warp *warp, Shape source, Rectangle tile, Rectangle held,
                   struct WarpUniforms *uniforms);
