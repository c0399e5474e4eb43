// --flatten

uniform ivec4 step_color;

ivec4 step_apply(ivec4 pixel) {
    uvec3 sum = uvec3(pixel.rgb) * uint(pixel.a) + uvec3(step_color.rgb) * uint(ONE - pixel.a) + 32768u;
    return ivec4((sum + (sum >> 16)) >> 16, ONE); // over ONE, exactly
}
