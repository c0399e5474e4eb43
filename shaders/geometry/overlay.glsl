// --overlay, as Compositing and Blending defines source-over and these modes.

UNIFORMS(OverlayUniforms) {
    int opacity; // in units of 2^-16
    int mode;    // normal, multiply, screen or difference, from 0
};

INLINE int blended(int mode, int under, int over) {
    int product = over_one(uint(under * over));
    return mode == 0   ? over
           : mode == 1 ? product
           : mode == 2 ? under + over - product
                       : abs(under - over);
}

INLINE int overlaid(int mode, int over, int alpha, int under, int under_alpha) {
    over = composite(blended(mode, under, over), under_alpha, over);
    int mixed = weighted_mean(over, uint(alpha * ONE), under, uint((ONE - alpha) * under_alpha));
    return alpha == 0 ? under : mixed;
}

INLINE Pixel overlay(OverlayUniforms uniforms, Pixel over, int covered, Pixel under) {
    int alpha = interpolate(interpolate(over.a, covered, 0), uniforms.opacity, 0);
    return Pixel(overlaid(uniforms.mode, over.r, alpha, under.r, under.a),
                 overlaid(uniforms.mode, over.g, alpha, under.g, under.a),
                 overlaid(uniforms.mode, over.b, alpha, under.b, under.a),
                 composite(ONE, alpha, under.a));
}
