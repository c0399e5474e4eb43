// --median

const int TAPS = WINDOW_WIDTH * WINDOW_HEIGHT;

// A median cannot be gathered tap by tap, so step_result reads the window itself.
#define Gathered int
#define NOTHING_GATHERED 0

void step_tap(inout Gathered gathered, ivec2 tap) {
}

#if WINDOW_WIDTH == 3
ivec3 middle_of(ivec3 a, ivec3 b, ivec3 c) {
    return max(min(a, b), min(max(a, b), c));
}

struct Sorted {
    ivec3 low, middle, high;
};

// A fragment's pixels share the columns that they have in common.
Sorted sort_column(int x) {
    ivec3 a = neighbour(ivec2(x, 0)).rgb, b = neighbour(ivec2(x, 1)).rgb, c = neighbour(ivec2(x, 2)).rgb;
    return Sorted(min(min(a, b), c), middle_of(a, b, c), max(max(a, b), c));
}

ivec3 median() {
    Sorted a = sort_column(0), b = sort_column(1), c = sort_column(2);
    return middle_of(max(max(a.low, b.low), c.low), middle_of(a.middle, b.middle, c.middle),
                     min(min(a.high, b.high), c.high));
}
#else
#define COUNT_TAP(column) count += ivec3(lessThan(neighbour(ivec2(column, row)).rgb, level));
void count_row(inout ivec3 count, ivec3 level, int row) {
    EACH_COLUMN(COUNT_TAP)
}

#define COUNT_ROW(row) count_row(count, level, row);
ivec3 count_below(ivec3 level) {
    ivec3 count = ivec3(0);
#if UNROLLING == UNROLL_ALL
    EACH_ROW(COUNT_ROW)
#else
    for (int row = 0; row < WINDOW_HEIGHT; row++)
        COUNT_ROW(row)
#endif
    return count;
}

// Bit by bit, the highest level that at most half of the taps are below.
ivec3 median() {
    const bool has_bytes = INPUT_DEPTH == 8 && TRANSLUCENT == 0;
    ivec3 level = ivec3(0);
    for (int bit = has_bytes ? 7 : 15; bit >= 0; bit--) {
        int stride = (has_bytes ? 257 : 1) << bit;
        level += stride * ivec3(lessThanEqual(count_below(level + stride), ivec3(TAPS / 2)));
    }
    return level;
}
#endif

ivec4 step_result(Gathered gathered) {
    return ivec4(median(), centre().a);
}
