// A pass that starts with a window: every tap goes to step_tap, and then step_result is asked.

#if UNROLLING == UNROLL_NOTHING
void make_pixels() {
    current = ivec2(0);
    prepare_fading();
    Gathered gathered = NOTHING_GATHERED;
    for (int row = 0; row < WINDOW_HEIGHT; row++)
        for (int column = 0; column < WINDOW_WIDTH; column++)
            step0_tap(gathered, ivec2(column, row));
    finish(step0_result(gathered));
}
#else
#define TAP(column) step0_tap(gathered, ivec2(column, row));
void gather_row(inout Gathered gathered, int row) {
    EACH_COLUMN(TAP)
}
#endif

#if UNROLLING == UNROLL_ALL
#define ROW(row) gather_row(gathered, row);
void make_pixel() {
    prepare_fading();
    Gathered gathered = NOTHING_GATHERED;
    EACH_ROW(ROW)
    finish(step0_result(gathered));
}

#define LOAD_ROW(row) load_slots(row, PLACE_Y(row));
#define MAKE(x, y) current = ivec2(x, y); make_pixel();
void make_pixels() {
    EACH_SLOT_ROW(LOAD_ROW)
    EACH_PIXEL(MAKE)
}
#elif UNROLLING == UNROLL_COLUMNS
#define PREPARE(x, y) current = ivec2(x, y); prepare_fading();
#define GATHER(x, y) current = ivec2(x, y); gather_row(gathered[y * PACK + x], row);
void make_pixels() {
    Gathered gathered[PACK * TARGETS];
    EACH_PIXEL(PREPARE)
    EACH_PIXEL(BEGIN)
    for (int row = 0; row < WINDOW_HEIGHT; row++) {
        load_slots(0, row * TAP_STEP_Y);
        EACH_PIXEL(GATHER)
    }
    EACH_PIXEL(FINISH)
}
#endif
