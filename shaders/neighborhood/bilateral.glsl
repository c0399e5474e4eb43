// --bilateral. A tap weighs 2^-t, with t in units of 2^-24.

UNIFORMS(BilateralUniforms) {
    int per_pixel;  // t for a distance of one pixel
    int per_sample; // 2^29 times the root of t for a difference of one
    int farthest;   // the difference beyond which nothing weighs
};

// 2^-t within a part in 10,000, in the same units.
INLINE uint half_power(uint t) {
    uint part = (t >> 8) & 0xffffu;
    uint value = 3514u - ((461u * part + 32768u) >> 16);
    value = 15709u - ((value * part + 32768u) >> 16);
    value = 45423u - ((value * part + 32768u) >> 16);
    return ((1u << 24) - (value * part >> 8)) >> min(t >> 24, 31u);
}

INLINE uint difference_term(BilateralUniforms uniforms, int value, int centre) {
    int difference = min(abs(value - centre), uniforms.farthest);
    uint root = (uint(difference * uniforms.per_sample) + 32768u) >> 16;
    return root * root >> 2;
}

// x and y count from the centre.
INLINE uint bilateral_weight(BilateralUniforms uniforms, Pixel pixel, Pixel centre, int x, int y) {
    return half_power(uint((x * x + y * y) * uniforms.per_pixel) +
                      difference_term(uniforms, pixel.r, centre.r) +
                      difference_term(uniforms, pixel.g, centre.g) +
                      difference_term(uniforms, pixel.b, centre.b));
}
