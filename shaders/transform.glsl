// --rotate, --scale and the other matrices: the background shows where the image does not.

uniform ivec4 step_background;

ivec4 step_result(ivec4 pixel, int covered) {
    pixel = clamp(pixel, 0, ONE);
    ivec4 mixed = ivec4(interpolate(pixel.rgb, covered, step_background.rgb),
                        interpolate(pixel.aaa, covered, step_background.aaa).x);
#if STEP_CLEAR
    mixed.rgb = mixed.a == 0 ? ivec3(0) : pixel.rgb;
#elif TRANSLUCENT || !STEP_OPAQUE
    mixed.rgb = weighted_mean(pixel.rgb, uint(covered) * uint(pixel.a), step_background.rgb,
                              uint(65536 - covered) * uint(step_background.a));
#endif
    return mixed;
}
