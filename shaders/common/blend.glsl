// Weighted means that may take several passes, as blurs and resampling do. The weights add up to
// 2^22, and their magnitudes to less than twice that.
//
// Between such passes a pixel may be extended: signed, multiplied by its alpha, perhaps in linear
// light, and with ONE << 14 for 1. Opaque pixels give the same mean whether or not they are
// multiplied by their alpha first.

INLINE int premultiplied(int color, int alpha) {
    uint product = uint(color * alpha);
    return int((product + (product >> 16) + 2u) >> 2);
}

INLINE Pixel premultiply(Pixel pixel) {
    return Pixel(premultiplied(pixel.r, pixel.a), premultiplied(pixel.g, pixel.a),
                 premultiplied(pixel.b, pixel.a), pixel.a << 14);
}

// The table of --linear has, for each sample, its light, extended. For each 16-bit light it has
// the sample and the step to the next, both in sixteenths.
INLINE int light_of(Sampler light, int value) {
    return table_entry(light, value).r;
}

INLINE int premultiplied_light(int value, int alpha) {
    int factor = (alpha << 14) + (alpha >> 2) + (alpha >> 15); // in units of 2^-30
    return wide_round(wide_multiply(uint(value), uint(factor)), 30);
}

INLINE Pixel premultiply_in_light(Sampler light, Pixel pixel) {
    return Pixel(premultiplied_light(light_of(light, pixel.r), pixel.a),
                 premultiplied_light(light_of(light, pixel.g), pixel.a),
                 premultiplied_light(light_of(light, pixel.b), pixel.a),
                 premultiplied_light(ONE << 14, pixel.a));
}

// A weighted sum of extended samples.
STRUCT(Blend) {
    Sum upper;
    Sum lower; // of their last 16 bits
};

// Only dividing by a small alpha would bring a sample's last byte to light, so an image without
// alpha leaves it out.
INLINE Blend blend_add(Blend blend, int weight, int value, bool has_alpha) {
    return Blend(sum_add(blend.upper, weight, value >> 16),
                 sum_add(blend.lower, weight, value & (has_alpha ? 0xffff : 0xff00)));
}

// The mean of extended samples, extended.
INLINE int blend_mean(Blend blend) {
    int rest = blend.upper.low + ((blend.lower.high + (blend.lower.low >> 8)) >> 8);
    return blend.upper.high * 4 + ((rest + 32) >> 6);
}

// The mean of ordinary samples, extended.
INLINE int sum_mean(Sum sum) {
    return sum.high + ((sum.low + 128) >> 8);
}

// Between its two passes, a resized opaque 8-bit image keeps its overshoot in 16 bits: it is
// stored as 128 times its 8-bit value, above a quarter.
INLINE int add_headroom(Sum sum) {
    return ((sum.high + (1 << 14)) >> 15) + (1 << 14);
}

INLINE int remove_headroom(int mean) {
    mean -= 1 << 28;
    return 2 * mean + (mean >> 7);
}

// The rest turn an extended mean into ordinary samples again.
INLINE int narrowed(int mean) {
    return (mean + 8192) >> 14;
}

// `value` has ONE << 8 for 1, as the shadows need eight bits more than a sample has.
INLINE int sample_of_light(Sampler light, int value) {
    value = clamp(value, 0, ONE << 8);
    Pixel entry = table_entry(light, value >> 8);
    return (entry.g + (entry.b * (value & 255) >> 8) + 8) >> 4;
}

INLINE int narrowed_light(Sampler light, int mean) {
    return sample_of_light(light, (mean + 32) >> 6);
}

INLINE int unpremultiplied(int color, int alpha) {
    return wide_divide(wide_multiply(uint(clamp(color, 0, max(alpha, 0))), uint(ONE)),
                       Wide(0u, uint(max(alpha, 1))));
}

INLINE Pixel unpremultiply(Pixel mean) {
    return Pixel(unpremultiplied(mean.r, mean.a), unpremultiplied(mean.g, mean.a),
                 unpremultiplied(mean.b, mean.a), narrowed(mean.a));
}

INLINE int unpremultiplied_light(Sampler light, int color, int alpha) {
    int below = unpremultiplied(color, alpha) - 1;
    uint remainder = uint(clamp(color, 0, max(alpha, 0)) * ONE - below * max(alpha, 1));
    int rest = wide_divide(wide_multiply(remainder, 256u), Wide(0u, uint(max(alpha, 1))));
    return sample_of_light(light, below * 256 + rest);
}

INLINE Pixel unpremultiply_in_light(Sampler light, Pixel mean) {
    return Pixel(unpremultiplied_light(light, mean.r, mean.a),
                 unpremultiplied_light(light, mean.g, mean.a),
                 unpremultiplied_light(light, mean.b, mean.a), narrowed(mean.a));
}
