// How an effect with a window reads it.

#if UNROLLING == UNROLL_NOTHING
ivec4 fetch_stored(ivec2 tap) {
    return load(tap * ivec2(TAP_STEP_X, TAP_STEP_Y));
}
#else
// Each pixel that the fragment reads is loaded once, into a slot: a load for each tap would give
// the same code, but take half as long again to compile. Unless all rows are unrolled, the slots
// hold only the row of taps that is being gathered.
ivec4 slots[SLOTS_X * SLOTS_Y];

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
    return slots[(UNROLLING == UNROLL_ALL ? slot.y * SLOTS_X : 0) + slot.x];
}
#endif

// The pixel under a tap, which is counted from the window's top left, as RGBA from 0 to ONE.
ivec4 fetch(ivec2 tap) {
    return widen(fetch_stored(tap));
}
