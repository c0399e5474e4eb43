// --sharpen: it rides on the last pass of a blur.

uniform int step_amount; // in units of 2^-16

ivec4 step_apply(ivec4 blurred) {
    ivec4 pixel = centre();
    Sum detail = NO_SUM;
    sum_add(detail, ivec4(step_amount), pixel - blurred);
    return pixel.a == 0 ? pixel : ivec4(pixel.rgb + sum_round(detail, ivec4(16)).rgb, pixel.a);
}
