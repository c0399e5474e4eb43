// The start of a pass that reads a window, for each kind of shader but a mean. CALL and LAST_CALL
// are the shader's, from src/effect/catalog.h.

uniform ivec2 window;   // in taps
uniform ivec2 tap_step; // in the texture

ivec2 corner; // of the window
Pixel middle;
uint scale;

Pixel tap(int column, int row) {
    Pixel pixel = fetch(corner + ivec2(column, row) * tap_step);
#if TRANSLUCENT && KEEPS_ALPHA
    pixel.r = faded(pixel.r, pixel.a, middle.r, middle.a, scale);
    pixel.g = faded(pixel.g, pixel.a, middle.g, middle.a, scale);
    pixel.b = faded(pixel.b, pixel.a, middle.b, middle.a, scale);
#endif
    return pixel;
}

ivec3 color_at(int column, int row) {
    return samples_of(tap(column, row)).rgb;
}

#define NO_COLOR_SUMS ColorSums(Wide(0u, 0u), Wide(0u, 0u), Wide(0u, 0u), Wide(0u, 0u))
#define FOR_EACH_TAP for (int row = 0; row < window.y; row++) for (int column = 0; column < window.x; column++)

#if defined(KIND_SUM)

int result_of(Sum sum) {
    return CALL;
}

Pixel filter_window() {
    Sum r = Sum(0, 0), g = r, b = r;
    FOR_EACH_TAP {
        int weight = table_value(table, row * window.x + column);
        Pixel pixel = tap(column, row);
        r = sum_add(r, weight, pixel.r);
        g = sum_add(g, weight, pixel.g);
        b = sum_add(b, weight, pixel.b);
    }
    return Pixel(result_of(r), result_of(g), result_of(b), ONE);
}

#elif defined(KIND_WEIGHT)

Pixel filter_window() {
    ColorSums sums = NO_COLOR_SUMS;
    Pixel centre = middle;
    for (int row = 0; row < window.y; row++) {
        ShortSum r = ShortSum(0u, 0u), g = r, b = r;
        uint weights = 0u;
        for (int column = 0; column < window.x; column++) {
            int x = column - window.x / 2, y = row - window.y / 2;
            Pixel pixel = tap(column, row);
            uint weight = CALL;
            r = short_sum_add(r, weight, pixel.r);
            g = short_sum_add(g, weight, pixel.g);
            b = short_sum_add(b, weight, pixel.b);
            weights += weight;
        }
        sums = ColorSums(wide_add_short(sums.r, r), wide_add_short(sums.g, g),
                         wide_add_short(sums.b, b), wide_add(sums.weight, Wide(0u, weights)));
    }
    return color_sums_mean(sums, ONE);
}

#elif defined(KIND_COLOR_SUMS)

Pixel filter_window() {
    ColorSums sums = NO_COLOR_SUMS;
    FOR_EACH_TAP {
        int weight = table_value(table, row * window.x + column);
        Pixel pixel = tap(column, row);
        sums = CALL;
    }
    return LAST_CALL;
}

#elif defined(KIND_SQUARE) || defined(KIND_PICK_OF_SQUARE)

int result_of(int nw, int n, int ne, int w, int c, int e, int sw, int s, int se) {
    return CALL;
}

Pixel filter_window() {
    ivec3 nw = color_at(0, 0), n = color_at(1, 0), ne = color_at(2, 0);
    ivec3 w = color_at(0, 1), c = color_at(1, 1), e = color_at(2, 1);
    ivec3 sw = color_at(0, 2), s = color_at(1, 2), se = color_at(2, 2);
#define RESULT(i) result_of(nw.i, n.i, ne.i, w.i, c.i, e.i, sw.i, s.i, se.i)
    return Pixel(RESULT(r), RESULT(g), RESULT(b), ONE);
}

#elif defined(KIND_PICK)

int pick(int kept, int value) {
    return CALL;
}

Pixel filter_window() {
    Pixel kept = middle;
    FOR_EACH_TAP {
        Pixel pixel = tap(column, row);
        kept = Pixel(pick(kept.r, pixel.r), pick(kept.g, pixel.g), pick(kept.b, pixel.b), ONE);
    }
    return kept;
}

#elif defined(KIND_RANK)

bool reaches(int below, int taps) {
    return CALL;
}

Pixel filter_window() {
    // Unless they are faded, 8-bit samples are multiples of 257.
    const bool has_bytes = INPUT_DEPTH == 8 && TRANSLUCENT == 0;
    int taps = window.x * window.y;
    ivec3 level = ivec3(0);
    for (int stride = has_bytes ? 257 << 7 : 1 << 15; stride > (has_bytes ? 256 : 0); stride /= 2) {
        ivec3 below = ivec3(0);
        FOR_EACH_TAP below += ivec3(lessThan(color_at(column, row), level + stride));
        level += stride * ivec3(reaches(below.r, taps), reaches(below.g, taps), reaches(below.b, taps));
    }
    return Pixel(level.r, level.g, level.b, ONE);
}

#endif

Pixel first_effect(ivec2 at, Pixel centre) {
    corner = at;
    middle = fetch(at + window / 2 * tap_step);
    scale = fade_scale(middle.a);
    return filter_window();
}
