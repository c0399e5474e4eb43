// --vignette

UNIFORMS(VignetteUniforms) {
    int width, height;
    int scale, shift; // 2^(16 + shift) over the image's diagonal
    int strength;     // in units of 2^-19
};

// Half the square of the distance from the middle along one axis. A corner is 65536 away.
INLINE uint half_square(VignetteUniforms uniforms, int at, int side) {
    Wide scaled = wide_multiply(uint(abs(2 * at + 1 - side)), uint(uniforms.scale));
    uint away = uint(min(wide_round(scaled, uniforms.shift), 65535));
    return away * away / 2u;
}

INLINE Pixel vignette(VignetteUniforms uniforms, Pixel pixel, int x, int y) {
    uint square = half_square(uniforms, x, uniforms.width) +
                  half_square(uniforms, y, uniforms.height) + 16384u;
    int gain = (1 << 19) - sum_round(sum_of(uniforms.strength, int(square >> 15)), 16);
    return Pixel(sum_round(sum_of(gain, pixel.r), 19), sum_round(sum_of(gain, pixel.g), 19),
                 sum_round(sum_of(gain, pixel.b), 19), pixel.a);
}
