// The two ways in which a neighbourhood step may read translucent pixels. Under both, the colour
// hidden by alpha 0 counts for nothing, and an opaque tile gives the same result whether or not
// TRANSLUCENT is set.

// 2^31 over each centre's alpha, rounded up so that alpha 0 fades by exactly 2^15. llvmpipe would
// not move the division out of a loop.
uint reciprocals[PACK * TARGETS];

void prepare_fading() {
    reciprocals[CURRENT] = 0x7fffffffu / uint(max(centre().a, 1)) + 1u;
}

// For steps that keep alpha: the neighbour, faded toward the centre as far as it is less opaque.
ivec4 neighbour(ivec2 tap) {
    ivec4 pixel = fetch(tap);
#if TRANSLUCENT
    ivec4 middle = centre();
    int fade = int((uint(max(middle.a - pixel.a, 0)) * reciprocals[CURRENT]) >> 16);
    pixel.rgb += ((middle.rgb - pixel.rgb) * fade + (1 << 14)) >> 15;
#endif
    return pixel;
}

void sum_add_neighbour(inout Sum sum, int weight, ivec2 tap) {
#if TRANSLUCENT
    sum_add(sum, ivec4(weight), neighbour(tap));
#else
    sum_add_stored(sum, weight, fetch_stored(tap));
#endif
}

// For steps that filter alpha too: a mean in which each colour counts by its alpha. The weights
// are not negative and add up to 2^shift, at most 2^22 unless the tile is translucent.
#if TRANSLUCENT
#define Mean Wide
#define NO_MEAN NO_WIDE

void mean_add(inout Mean mean, int weight, ivec2 tap) {
    ivec4 pixel = fetch(tap);
    uvec4 premultiplied = uvec4(pixel.rgb, 1) * uint(pixel.a);
    mean = wide_add(mean, wide_multiply(uvec4(weight), premultiplied));
}

ivec4 mean_result(Mean mean, int shift) {
    ivec4 color = wide_divide(mean, Wide(mean.high.aaaa, mean.low.aaaa));
    return ivec4(color.rgb, wide_round(mean, ivec4(shift)).a);
}
#else
#define Mean Sum
#define NO_MEAN NO_SUM
#define mean_add sum_add_neighbour

ivec4 mean_result(Mean mean, int shift) {
    return ivec4(sum_round(mean, ivec4(shift)).rgb, ONE);
}
#endif
