// --overlay, as Compositing and Blending defines source-over and these modes.

UNIFORMS(OverlayUniforms) {
    int opacity; // in units of 2^-16
    int mode;    // normal, multiply, screen or difference, from 0
};

INLINE int blended(int mode, int under, int over) {
    int product = over_one(uint(under * over));
    return int(mode == 0) * over + int(mode == 1) * product +
           int(mode == 2) * (under + over - product) + int(mode == 3) * abs(under - over);
}

// Where the overlay's alpha is 0, the colour under it stays, even a hidden one.
INLINE int overlaid(int mode, int over, int alpha, int under, int under_alpha) {
    over = composite(blended(mode, under, over), under_alpha, over);
    int under_weight = (ONE - alpha) * under_alpha + int(alpha == 0);
    return weighted_mean(over, uint(alpha * ONE), under, uint(under_weight));
}

INLINE Pixel overlay(OverlayUniforms uniforms, Pixel over, int covered, Pixel under) {
    int alpha = interpolate(interpolate(over.a, covered, 0), uniforms.opacity, 0);
    return Pixel(overlaid(uniforms.mode, over.r, alpha, under.r, under.a),
                 overlaid(uniforms.mode, over.g, alpha, under.g, under.a),
                 overlaid(uniforms.mode, over.b, alpha, under.b, under.a),
                 composite(ONE, alpha, under.a));
}
