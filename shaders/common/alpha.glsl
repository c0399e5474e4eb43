// How neighbourhood steps read translucent pixels. The colour hidden by alpha 0 counts for
// nothing, and on opaque pixels none of this changes a result.

// 2^31 over the centre's alpha, rounded up so that alpha 0 fades by exactly 2^15.
INLINE uint fade_scale(int centre_alpha) {
    return 0x7fffffffu / uint(max(centre_alpha, 1)) + 1u;
}

// For steps that keep alpha: a neighbour's sample, faded toward the centre's as far as the
// neighbour is less opaque.
INLINE int faded(int value, int alpha, int centre, int centre_alpha, uint scale) {
    int fade = int((uint(max(centre_alpha - alpha, 0)) * scale) >> 16);
    return value + (((centre - value) * fade + (1 << 14)) >> 15);
}

// The sums of a weighted mean of colours, and the sum of its weights.
STRUCT(ColorSums) {
    Wide r, g, b, weight;
};

INLINE ColorSums color_sums_add(ColorSums sums, uint weight, uint r, uint g, uint b, uint unit) {
    return ColorSums(wide_add(sums.r, wide_multiply(weight, r)),
                     wide_add(sums.g, wide_multiply(weight, g)),
                     wide_add(sums.b, wide_multiply(weight, b)),
                     wide_add(sums.weight, wide_multiply(weight, unit)));
}

INLINE Pixel color_sums_mean(ColorSums sums, int alpha) {
    return Pixel(wide_divide(sums.r, sums.weight), wide_divide(sums.g, sums.weight),
                 wide_divide(sums.b, sums.weight), alpha);
}
