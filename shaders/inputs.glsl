// The wrapper's input side. The textures hold all that a tile reads, margins included, so there is
// no edge to handle and no fetch out of range.

uniform Tile tile;  // a texel holds INPUT_PACK pixels of a row
uniform Tile aside; // what the step started from, laid out as the output is
uniform ivec4 tile_corner;

// Samples of 32 bits lie between the passes of one step; see blend.glsl.
const int EXTENDED_ONE = ONE << 14;

int one_at_depth(int depth) {
    return depth == 32 ? EXTENDED_ONE : depth == 16 ? ONE : 255;
}

int unpack_sample(uvec4 texel, int index, int depth) {
    int bit = index * depth;
    return int((texel[bit >> 5] >> (bit & 31)) & (0xffffffffu >> (32 - depth)));
}

ivec4 unpack_pixel(uvec4 texel, int index, int channels, int depth, bool reads_alpha) {
    ivec4 at = index * channels + ivec4(channels < 3 ? ivec3(0) : ivec3(0, 1, 2), channels - 1);
    return ivec4(unpack_sample(texel, at.r, depth), unpack_sample(texel, at.g, depth),
                 unpack_sample(texel, at.b, depth),
                 reads_alpha ? unpack_sample(texel, at.a, depth) : one_at_depth(depth));
}

// RGBA as it is stored, at the input's depth.
ivec4 unpack_input(uvec4 texel, int index) {
    return unpack_pixel(texel, index, INPUT_CHANNELS, INPUT_DEPTH, TRANSLUCENT == 1);
}

// From there to 0 to ONE.
ivec4 widen(ivec4 stored) {
    return stored * (INPUT_DEPTH == 8 ? 257 : 1);
}

// sum_add() of a stored pixel, for a sum that gets nothing else. Both bytes of a widened 8-bit
// sample are the same, which compilers do not see.
void sum_add_stored(inout Sum sum, int weight, ivec4 stored) {
#if INPUT_DEPTH == 8
    sum.high += weight * stored;
    sum.low = sum.high;
#else
    sum_add(sum, ivec4(weight), stored);
#endif
}

// Of a row, for the pixels that a fragment makes.
#define INPUT_TEXELS (PACK / INPUT_PACK)

ivec2 first_texel() {
    return ivec2(gl_FragCoord.xy) * ivec2(1, TARGETS);
}

// `at` is counted from the fragment's first tap. For packing to pay, at.x must be known at compile
// time.
ivec4 load(ivec2 at) {
    ivec2 texel = first_texel() * ivec2(INPUT_TEXELS, 1) + ivec2(at.x / INPUT_PACK, at.y);
    return unpack_input(texel_at(tile, texel), at.x % INPUT_PACK);
}

// The pixel being worked on, counted from the first that this fragment makes.
ivec2 current;
#define CURRENT (current.y * PACK + current.x)

ivec2 position_in_tile() {
    return first_texel() * ivec2(PACK, 1) + current;
}

// Where that pixel is in the image.
ivec2 position() {
    return tile_corner.xy + (TURNED == 1 ? position_in_tile().yx : position_in_tile());
}

ivec4 centres[PACK * TARGETS];

void load_centre() {
#if ASIDE_CHANNELS
    uvec4 texel = texel_at(aside, first_texel() + ivec2(0, current.y));
    centres[CURRENT] = ONE / one_at_depth(ASIDE_DEPTH) *
        unpack_pixel(texel, current.x, ASIDE_CHANNELS, ASIDE_DEPTH, ASIDE_CHANNELS % 2 == 0);
#else
    centres[CURRENT] = widen(load(ivec2(MARGIN_X, MARGIN_Y) + current));
#endif
}

// The pixel that is being made, as it was before the step: RGBA from 0 to ONE.
ivec4 centre() {
    return centres[CURRENT];
}
