// --fill

UNIFORMS(FillUniforms) {
    Pixel color;
};

INLINE Pixel fill(FillUniforms uniforms) {
    return uniforms.color;
}
