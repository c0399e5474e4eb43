// --rotate, --scale and the other matrices: the background shows where the image does not.
// `covered` is how much of the pixel the image covers, from 0 to 65536.

UNIFORMS(TransformUniforms) {
    Pixel background;
};

INLINE Pixel transform(TransformUniforms uniforms, Pixel pixel, int covered) {
    Pixel back = uniforms.background;
    uint weight = uint(covered * pixel.a), back_weight = uint((65536 - covered) * back.a);
    return Pixel(weighted_mean(pixel.r, weight, back.r, back_weight),
                 weighted_mean(pixel.g, weight, back.g, back_weight),
                 weighted_mean(pixel.b, weight, back.b, back_weight),
                 interpolate(pixel.a, covered, back.a));
}

// Where both the image and the background are opaque, nothing has to be divided.
INLINE Pixel transform_opaque(TransformUniforms uniforms, Pixel pixel, int covered) {
    Pixel back = uniforms.background;
    return Pixel(interpolate(pixel.r, covered, back.r), interpolate(pixel.g, covered, back.g),
                 interpolate(pixel.b, covered, back.b), ONE);
}

// On a transparent background, only alpha fades.
INLINE Pixel transform_on_nothing(Pixel pixel, int covered) {
    pixel.a = interpolate(pixel.a, covered, 0);
    return choose_pixel(pixel.a == 0, Pixel(0, 0, 0, 0), pixel);
}
