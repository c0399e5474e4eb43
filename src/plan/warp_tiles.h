// What a tile of a warp reads, and what shaders/make_warp.glsl is told of it.
#pragma once

#include "filter/effect.h"
#include "image/rectangle.h"

// With the filter's largest radius, this keeps a tile's coordinates within 16 bits.
enum { MAX_WARP_TILE = 256 };

// The pixels of the source that `part` of the output reads. It is empty if none shows there.
Rectangle warp_source_box(const Warp *warp, Shape source, Rectangle part);

typedef struct {
    int32_t edges[6][4], place[6][4], frame[4], tent[4], matrix[3][4];
} WarpUniforms;

// For a tile whose texture holds the rectangle `held` of the source.
WarpUniforms warp_uniforms(const Warp *warp, Shape source, Rectangle tile, Rectangle held);
