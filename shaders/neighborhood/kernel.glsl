// --kernel: a weighted sum over the window. The table has a weight for each tap, by rows.

UNIFORMS(KernelUniforms) {
    int shift; // the weights are in units of 2^-shift
    int bias;
    // The weights of a mean add up to 1, and the kernel's sum over its divisor follows as a gain.
    // A shift of 0 stands for none.
    int gain, gain_shift;
};

INLINE int with_gain_and_bias(KernelUniforms kernel, int value) {
    if (kernel.gain_shift > 0)
        value = sum_round(sum_of(kernel.gain, value), kernel.gain_shift);
    return value + kernel.bias;
}

INLINE int kernel_result(KernelUniforms kernel, Sum sum) {
    return with_gain_and_bias(kernel, sum_round(sum, kernel.shift));
}

// A mean of translucent pixels filters alpha too, and counts each colour by its alpha.
INLINE ColorSums mean_kernel_tap(ColorSums sums, int weight, Pixel pixel) {
    return ColorSums(wide_add(sums.r, wide_multiply(uint(weight), uint(pixel.r * pixel.a))),
                     wide_add(sums.g, wide_multiply(uint(weight), uint(pixel.g * pixel.a))),
                     wide_add(sums.b, wide_multiply(uint(weight), uint(pixel.b * pixel.a))),
                     wide_add(sums.weight, wide_multiply(uint(weight), uint(pixel.a))));
}

INLINE Pixel mean_kernel_result(KernelUniforms kernel, ColorSums sums) {
    Pixel mean = color_sums_mean(sums, wide_round(sums.weight, kernel.shift));
    return Pixel(with_gain_and_bias(kernel, mean.r), with_gain_and_bias(kernel, mean.g),
                 with_gain_and_bias(kernel, mean.b), mean.a);
}
