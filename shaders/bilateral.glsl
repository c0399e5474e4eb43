// --bilateral. A tap weighs 2^-t, with t in units of 2^-24.

// t for a pixel's distance, squared; 2^29 times the root of t for a sample's; and a difference of
// samples beyond which nothing weighs.
uniform ivec4 step_scales;

#define Gathered Wide
#define NOTHING_GATHERED NO_WIDE

void step_tap(inout Gathered gathered, ivec2 tap) {
    ivec2 away = tap - WINDOW_WIDTH / 2;
    ivec3 color = neighbour(tap).rgb;
    uvec3 roots = (uvec3(min(abs(color - centre().rgb), step_scales.z)) * uint(step_scales.y) + 32768u) >> 16;
    uvec3 squares = roots * roots >> 2;
    uint t = uint((away.x * away.x + away.y * away.y) * step_scales.x) + squares.r + squares.g + squares.b;
    // The mask tells the compiler that half of the product is zero.
    gathered = wide_add(gathered, wide_multiply(uvec4(color & 0xffff, 1), uvec4(half_power(t))));
}

ivec4 step_result(Gathered gathered) {
    return ivec4(wide_divide(gathered, Wide(gathered.high.aaaa, gathered.low.aaaa)).rgb, centre().a);
}
