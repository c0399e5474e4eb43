// What differs between OpenGL and OpenGL ES. Every fragment shader starts with this.

#ifdef GL_ES
precision highp float;
precision highp int; // else it may have 16 bits
#define Tile highp usampler2D
#define Table highp isampler2D
#define texel_at(sampler, at) texelFetch(sampler, at, 0)
#else
// Sampling a texel's centre without filtering is as exact as texelFetch, which on llvmpipe spends
// two thirds of its time choosing a mipmap level for each lane.
#define Tile usampler2DRect
#define Table isampler2DRect
#define texel_at(sampler, at) texture(sampler, vec2(at) + 0.5)
#endif

// A Table's entries fill rows of 2048 (TABLE_WIDTH in C).
#define entry_at(table, index) texel_at(table, ivec2((index) & 2047, (index) >> 11))
