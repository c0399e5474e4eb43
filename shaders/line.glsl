// A weighted mean along one direction: a window of one row or one column, or a sweep.

#define Gathered Blend
#define NOTHING_GATHERED NO_BLEND

#if HAS_WINDOW
uniform Table step_weights; // from the centre outward, four to an entry

void step_tap(inout Gathered gathered, ivec2 tap) {
    int away = abs(tap.x + tap.y - WINDOW_WIDTH * WINDOW_HEIGHT / 2);
    blend_add(gathered, entry_at(step_weights, away / 4)[away % 4], fetch_stored(tap));
}
#endif

ivec4 step_result(Gathered gathered) {
    ivec4 total = blend_total(gathered);
    return OUTPUT_DEPTH == 32 ? total : blend_settle(total, PREMULTIPLIES);
}
