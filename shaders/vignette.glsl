// --vignette. Distances and factors are in units of 2^-20.

uniform ivec4 step_frame; // the image's width and height, 2^(20 + shift) over its diagonal, and shift
uniform int step_strength;

ivec4 step_apply(ivec4 pixel) {
    ivec2 half_pixels = 2 * position() + 1 - step_frame.xy;
    ivec4 away = wide_round(wide_multiply_signed(half_pixels.xyxy, step_frame.zzzz), step_frame.wwww);
    ivec4 squares = wide_round(wide_multiply_signed(away, away), ivec4(20));
    ivec4 loss = wide_round(wide_multiply_signed(squares.xxxx + squares.y, ivec4(step_strength)), ivec4(20));
    return ivec4(wide_round(wide_multiply_signed(pixel, (1 << 20) - loss), ivec4(20)).rgb, pixel.a);
}
