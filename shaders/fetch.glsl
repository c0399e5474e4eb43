// The wrapper's input side. A texel holds PACK pixels of a row, and the texture holds the tile
// with its margins, so there is no edge to handle and no fetch out of range.

uniform Tile tile;

const int INPUT_ONE = (1 << INPUT_DEPTH) - 1;

int unpack_sample(uvec4 texel, int index) {
    int bit = index * INPUT_DEPTH;
    return int((texel[bit >> 5] >> (bit & 31)) & uint(INPUT_ONE));
}

// RGBA at the input's depth. `at` is counted from the fragment's first tap. For packing to pay,
// at.x must be known at compile time.
ivec4 load(ivec2 at) {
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

// The pixel being worked on, counted from the first that this fragment makes.
ivec2 current;

uniform ivec4 tile_corner;

// Where that pixel is in the image.
ivec2 position() {
    return tile_corner.xy + ivec2(gl_FragCoord.xy) * ivec2(PACK, TARGETS) + current;
}

// Each pixel that the fragment reads is loaded once, into a slot: a load for each tap would give
// the same code, but take half as long again to compile. Unless UNROLL_ROWS is set, the slots
// hold only the row of taps that is being gathered.
ivec4 slots[SLOTS_X * SLOTS_Y];
ivec4 centres[PACK * TARGETS];

int place_of_slot(int slot, int slot_step, int texture_step, int taps) {
    return slot + min(slot / slot_step, taps - 1) * (texture_step - slot_step);
}

#define PLACE_X(slot) place_of_slot(slot, SLOT_STEP_X, TAP_STEP_X, WINDOW_WIDTH)
#define PLACE_Y(slot) place_of_slot(slot, SLOT_STEP_Y, TAP_STEP_Y, WINDOW_HEIGHT)

#define LOAD_SLOT(x) slots[row * SLOTS_X + x] = load(ivec2(PLACE_X(x), y));
void load_slots(int row, int y) {
    EACH_SLOT_COLUMN(LOAD_SLOT)
}

ivec4 fetch_stored(ivec2 tap) {
    ivec2 slot = current + tap * ivec2(SLOT_STEP_X, SLOT_STEP_Y);
    return slots[UNROLL_ROWS * slot.y * SLOTS_X + slot.x];
}

// The pixel under a tap, which is counted from the window's top left, as RGBA from 0 to ONE.
ivec4 fetch(ivec2 tap) {
    return fetch_stored(tap) * (ONE / INPUT_ONE);
}

// Likewise, the pixel that is being made.
ivec4 centre() {
    return centres[current.y * PACK + current.x] * (ONE / INPUT_ONE);
}

// sum_add() of a fetch, for a sum that gets nothing else. Both bytes of a widened 8-bit sample
// are the same, which compilers do not see.
void sum_add_fetched(inout Sum sum, int weight, ivec2 tap) {
#if INPUT_DEPTH == 8
    sum.high += weight * fetch_stored(tap);
    sum.low = sum.high;
#else
    sum_add(sum, ivec4(weight), fetch(tap));
#endif
}
