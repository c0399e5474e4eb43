// --flatten

uniform ivec4 step_color;

ivec4 step_apply(ivec4 pixel) {
    uvec3 sum = uvec3(pixel.rgb) * uint(pixel.a) + uvec3(step_color.rgb) * uint(ONE - pixel.a);
    return ivec4(over_one(sum), ONE);
}
