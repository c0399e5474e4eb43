// --vignette

uniform ivec4 step_frame; // the image's width and height, 2^(16 + shift) over its diagonal, and shift
uniform int step_strength; // in units of 2^-19

ivec4 step_apply(ivec4 pixel) {
    uvec2 half_pixels = uvec2(abs(2 * position() + 1 - step_frame.xy));
    ivec4 scaled = wide_round(wide_multiply(half_pixels.xyxy, uvec4(step_frame.z)), step_frame.wwww);
    uvec2 away = uvec2(min(scaled.xy, 65535));
    Sum loss = NO_SUM;
    sum_add(loss, ivec4(step_strength), ivec4((away.x * away.x / 2u + away.y * away.y / 2u + 16384u) >> 15));
    Sum result = NO_SUM;
    sum_add(result, (1 << 19) - sum_round(loss, ivec4(16)), pixel);
    return ivec4(sum_round(result, ivec4(19)).rgb, pixel.a);
}
