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

INLINE Pixel color_sums_mean(ColorSums sums, int alpha) {
    return Pixel(wide_divide(sums.r, sums.weight), wide_divide(sums.g, sums.weight),
                 wide_divide(sums.b, sums.weight), alpha);
}

// A sum of up to 64 samples with weights of up to 2^24, which needs no carries: `top` comes within
// 2^31 of it, and `low` is its last 32 bits.
STRUCT(ShortSum) {
    uint top, low;
};

INLINE ShortSum short_sum_add(ShortSum sum, uint weight, int value) {
    return ShortSum(sum.top + ((weight >> 8) * uint(value) >> 6), sum.low + weight * uint(value));
}

INLINE Wide wide_add_short(Wide total, ShortSum sum) {
    Wide near = Wide(sum.top >> 18, sum.top << 14);
    return wide_add(total, wide_add(near, Wide(0u, sum.low - near.low)));
}
