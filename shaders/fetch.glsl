// The wrapper's input side. A texel holds PACK pixels of a row, and the texture holds the tile
// with its margins, so there is no edge to handle and no fetch out of range.

uniform Tile tile;

const int INPUT_ONE = (1 << INPUT_DEPTH) - 1;

// The pixel being worked on, counted from the first that this fragment makes.
ivec2 current;

int unpack_sample(uvec4 texel, int index) {
    int bit = index * INPUT_DEPTH;
    return int((texel[bit >> 5] >> (bit & 31)) & uint(INPUT_ONE));
}

ivec4 fetch_stored(ivec2 offset) {
    ivec2 at = current + offset + ivec2(MARGIN_X, MARGIN_Y);
    ivec2 origin = ivec2(gl_FragCoord.xy) * ivec2(1, TARGETS);
    uvec4 texel = texel_at(tile, origin + ivec2(at.x / PACK, at.y));
    int first = at.x % PACK * INPUT_CHANNELS;
#if INPUT_CHANNELS < 3
    ivec3 color = ivec3(unpack_sample(texel, first));
#else
    ivec3 color = ivec3(unpack_sample(texel, first), unpack_sample(texel, first + 1),
                        unpack_sample(texel, first + 2));
#endif
#if TRANSLUCENT
    return ivec4(color, unpack_sample(texel, first + INPUT_CHANNELS - 1));
#else
    return ivec4(color, INPUT_ONE);
#endif
}

// The pixel at `offset` from the current one, as RGBA from 0 to ONE. For packing to pay,
// offset.x must be known at compile time.
ivec4 fetch(ivec2 offset) {
    return fetch_stored(offset) * (ONE / INPUT_ONE);
}

// sum_add() of a fetch, for a sum that gets nothing else. Both bytes of a widened 8-bit sample
// are the same, which compilers do not see.
void sum_add_fetched(inout Sum sum, int weight, ivec2 offset) {
#if INPUT_DEPTH == 8
    sum.high += weight * fetch_stored(offset);
    sum.low = sum.high;
#else
    sum_add(sum, ivec4(weight), fetch(offset));
#endif
}
