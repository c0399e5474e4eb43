// --overlay, as Compositing and Blending defines source-over and these modes.

uniform int step_opacity; // in units of 2^-16

ivec3 step_blend(ivec3 under, ivec3 over) {
    ivec3 product = ivec3(over_one(uvec3(under) * uvec3(over)));
    return STEP_MODE == 1 ? product : STEP_MODE == 2 ? under + over - product : abs(under - over);
}

ivec4 step_result(ivec4 over, int covered) {
    ivec4 under = centre();
    over = clamp(over, 0, ONE);
    uint alpha = uint(interpolate(interpolate(over.aaa, covered, ivec3(0)), step_opacity, ivec3(0)).x);
#if STEP_MODE
    over.rgb = ivec3(over_one(uvec3(step_blend(under.rgb, over.rgb)) * uint(under.a) +
                              uvec3(over.rgb) * uint(ONE - under.a)));
#endif
    uint shows = (uint(ONE) - alpha) * uint(under.a);
#if ASIDE_CHANNELS % 2 == 0
    ivec3 color = alpha == 0u ? under.rgb : weighted_mean(over.rgb, alpha * uint(ONE), under.rgb, shows);
#else
    ivec3 color = ivec3(over_one(uvec3(over.rgb) * alpha + uvec3(under.rgb) * (uint(ONE) - alpha)));
#endif
    return ivec4(color, alpha + over_one(uvec3(shows)).x);
}
