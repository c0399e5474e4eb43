// --chroma, --luminance, --grayscale: any run of linear colour steps, as one matrix.

// What makes one channel, in units of 2^-shift.
UNIFORMS(ColorRow) {
    int r, g, b, offset, shift;
};

UNIFORMS(ColorMatrixUniforms) {
    ColorRow r, g, b;
};

INLINE int color_row(ColorRow row, Pixel pixel) {
    Sum sum = sum_add(sum_of(row.offset, ONE), row.r, pixel.r);
    return sum_round(sum_add(sum_add(sum, row.g, pixel.g), row.b, pixel.b), row.shift);
}

INLINE Pixel color_matrix(ColorMatrixUniforms matrix, Pixel pixel) {
    return Pixel(color_row(matrix.r, pixel), color_row(matrix.g, pixel), color_row(matrix.b, pixel),
                 pixel.a);
}

// For a matrix that does not mix the channels.
INLINE Pixel color_gain(ColorMatrixUniforms matrix, Pixel pixel) {
    return Pixel(color_row(matrix.r, Pixel(pixel.r, 0, 0, 0)),
                 color_row(matrix.g, Pixel(0, pixel.g, 0, 0)),
                 color_row(matrix.b, Pixel(0, 0, pixel.b, 0)), pixel.a);
}

INLINE int wide_color_row(ColorRow row, Pixel pixel) {
    Wide sum = wide_multiply_signed(row.offset, ONE);
    sum = wide_add(sum, wide_multiply_signed(row.r, pixel.r));
    sum = wide_add(sum, wide_multiply_signed(row.g, pixel.g));
    return wide_round(wide_add(sum, wide_multiply_signed(row.b, pixel.b)), row.shift);
}

// For a large gain, here or in the kernel before, which leaves a Sum too little precision.
INLINE Pixel wide_color_matrix(ColorMatrixUniforms matrix, Pixel pixel) {
    return Pixel(wide_color_row(matrix.r, pixel), wide_color_row(matrix.g, pixel),
                 wide_color_row(matrix.b, pixel), pixel.a);
}
