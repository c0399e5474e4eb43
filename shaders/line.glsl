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
    // An opaque 8-bit image keeps its overshoot in 16 bits, as 128 times itself above a quarter.
#ifdef STEP_SQUEEZES
    return ivec4(((gathered.upper.high.rgb + (1 << 14)) >> 15) + (1 << 14), ONE);
#else
    ivec4 total = blend_total(gathered);
#ifdef STEP_UNSQUEEZES
    total.rgb -= 1 << 28;
    total.rgb += total.rgb + (total.rgb >> 7);
#endif
    return OUTPUT_DEPTH == 32 ? total : blend_settle(total, PREMULTIPLIES);
#endif
}
