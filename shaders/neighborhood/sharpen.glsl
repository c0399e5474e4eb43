// --sharpen: it follows the last pass of a blur.

UNIFORMS(SharpenUniforms) {
    int amount; // in units of 2^-16
};

INLINE int sharpened(int amount, int value, int blurred) {
    return value + sum_round(sum_of(amount, value - blurred), 16);
}

INLINE Pixel sharpen(SharpenUniforms uniforms, Pixel centre, Pixel blurred) {
    int amount = centre.a == 0 ? 0 : uniforms.amount;
    return Pixel(sharpened(amount, centre.r, blurred.r), sharpened(amount, centre.g, blurred.g),
                 sharpened(amount, centre.b, blurred.b), centre.a);
}
