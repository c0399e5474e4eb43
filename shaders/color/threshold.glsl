// --threshold: Rec. 709's weights are exact in ten-thousandths.

UNIFORMS(ThresholdUniforms) {
    int least; // the darkest luma that becomes white, in those units
};

INLINE Pixel threshold(ThresholdUniforms uniforms, Pixel pixel) {
    int luma = 2126 * pixel.r + 7152 * pixel.g + 722 * pixel.b;
    int gray = luma >= uniforms.least ? ONE : 0;
    return Pixel(gray, gray, gray, pixel.a);
}
