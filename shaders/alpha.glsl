// The two ways in which a neighbourhood step may read translucent pixels. Under both, the colour
// hidden by alpha 0 counts for nothing, and an opaque tile gives the same result whether or not
// TRANSLUCENT is set.

// For steps that keep alpha: the neighbour, faded toward the centre as far as it is less opaque.
ivec4 neighbour(ivec2 tap) {
    ivec4 pixel = fetch(tap);
#if TRANSLUCENT
    ivec4 middle = centre();
    // Rounded up, so that alpha 0 fades by exactly 2^15.
    uint reciprocal = 0x7fffffffu / uint(max(middle.a, 1)) + 1u;
    int fade = int((uint(max(middle.a - pixel.a, 0)) * reciprocal) >> 16);
    pixel.rgb += ((middle.rgb - pixel.rgb) * fade + (1 << 14)) >> 15;
#endif
    return pixel;
}

void sum_add_neighbour(inout Sum sum, int weight, ivec2 tap) {
#if TRANSLUCENT
    sum_add(sum, ivec4(weight), neighbour(tap));
#else
    sum_add_fetched(sum, weight, tap);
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
#define mean_add sum_add_fetched

ivec4 mean_result(Mean mean, int shift) {
    return ivec4(sum_round(mean, ivec4(shift)).rgb, ONE);
}
#endif
