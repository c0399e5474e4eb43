// --flatten

UNIFORMS(FlattenUniforms) {
    Pixel background;
};

INLINE Pixel flatten(FlattenUniforms uniforms, Pixel pixel) {
    Pixel under = uniforms.background;
    return Pixel(composite(pixel.r, pixel.a, under.r), composite(pixel.g, pixel.a, under.g),
                 composite(pixel.b, pixel.a, under.b), ONE);
}
