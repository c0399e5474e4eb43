// The wrapper's output side. A fragment makes PACK pixels in each of TARGETS rows, a row to a
// render target. The EACH_ lists are written out by the planner, because drivers do not unroll
// loops of this size, and only unrolled code shares its fetches.

layout(location = 0) out uvec4 targets[TARGETS];

uvec4 texels[TARGETS];

ivec4 to_output_depth(ivec4 pixel) {
    pixel = clamp(pixel, 0, ONE);
    return OUTPUT_DEPTH == 8 ? (pixel * 255 + 32895) >> 16 : pixel;
}

void pack_sample(int channel, int value) {
    int bit = (current.x * OUTPUT_CHANNELS + channel) * OUTPUT_DEPTH;
    texels[current.y][bit >> 5] |= uint(value) << (bit & 31);
}

void finish(ivec4 pixel) {
#if TRANSLUCENT && HAS_WINDOW
    if (to_output_depth(pixel).a == 0)
        pixel.rgb = centre().rgb;
#endif
    pixel = to_output_depth(apply_effects(pixel));
    pack_sample(0, pixel.r);
#if OUTPUT_CHANNELS >= 3
    pack_sample(1, pixel.g);
    pack_sample(2, pixel.b);
#endif
#if OUTPUT_CHANNELS % 2 == 0
    pack_sample(OUTPUT_CHANNELS - 1, pixel.a);
#endif
}

#if HAS_WINDOW
#define TAP(column) step0_tap(gathered, ivec2(column, row));
void gather_row(inout Gathered gathered, int row) {
    EACH_COLUMN(TAP)
}
#endif

#if !HAS_WINDOW
#define MAKE(x, y) current = ivec2(x, y); finish(centre());
void make_pixels() {
    EACH_PIXEL(MAKE)
}
#elif UNROLL_ROWS
#define ROW(row) gather_row(gathered, row);
void make_pixel() {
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
#else
// Too large to unroll: the pixels go through the rows together, to share each row's fetches.
#define BEGIN(x, y) gathered[y * PACK + x] = NOTHING_GATHERED;
#define GATHER(x, y) current = ivec2(x, y); gather_row(gathered[y * PACK + x], row);
#define FINISH(x, y) current = ivec2(x, y); finish(step0_result(gathered[y * PACK + x]));
void make_pixels() {
    Gathered gathered[PACK * TARGETS];
    EACH_PIXEL(BEGIN)
    for (int row = 0; row < WINDOW_HEIGHT; row++) {
        load_slots(0, row * TAP_STEP_Y);
        EACH_PIXEL(GATHER)
    }
    EACH_PIXEL(FINISH)
}
#endif

#define LOAD_CENTRE(x, y) centres[y * PACK + x] = load(ivec2(MARGIN_X + x, MARGIN_Y + y));
#define CLEAR(y) texels[y] = uvec4(0u);
#define WRITE(y) targets[y] = texels[y];
void main() {
    EACH_TARGET(CLEAR)
    EACH_PIXEL(LOAD_CENTRE)
    make_pixels();
    EACH_TARGET(WRITE)
}
