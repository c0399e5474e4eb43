// The wrapper's output side. A fragment makes PACK pixels in each of TARGETS rows, a row to a
// render target. The EACH_ lists are written out by the planner, because drivers do not unroll
// loops of this size, and only unrolled code shares its fetches.

layout(location = 0) out uvec4 targets[TARGETS];

uvec4 texels[TARGETS];

ivec4 to_output_depth(ivec4 pixel) {
    if (OUTPUT_DEPTH == 32)
        return pixel;
    pixel = clamp(pixel, 0, ONE);
    return OUTPUT_DEPTH == 8 ? (pixel * 255 + 32895) >> 16 : pixel;
}

void pack_sample(int channel, int value) {
    int bit = (current.x * OUTPUT_CHANNELS + channel) * OUTPUT_DEPTH;
    texels[current.y][bit >> 5] |= uint(value) << (bit & 31);
}

// Takes what the pass's first effect made of the current pixel.
void finish(ivec4 pixel) {
#if KEEPS_HIDDEN_COLOR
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

// One of the make_ files defines it, by the kind of that effect.
void make_pixels();

#define LOAD_CENTRE(x, y) current = ivec2(x, y); load_centre();
#define CLEAR(y) texels[y] = uvec4(0u);
#define WRITE(y) targets[y] = texels[y];
void main() {
    EACH_TARGET(CLEAR)
    EACH_PIXEL(LOAD_CENTRE)
    make_pixels();
    EACH_TARGET(WRITE)
}

// For the make_ files that take the fragment's pixels through a loop together, to share fetches.
#define BEGIN(x, y) gathered[y * PACK + x] = NOTHING_GATHERED;
#define FINISH(x, y) current = ivec2(x, y); finish(step0_result(gathered[y * PACK + x]));
