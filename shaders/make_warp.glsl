// A pass that looks at its input through a matrix. step_result gets the colour that lies under the
// pixel, and how much of the pixel the input covers, from 0 to 65536.

// Linear functions of the place in the tile, as three terms with 16 fractional bits, and the next
// 16 bits of each. No bit is dropped before they are added, so the tile's corner cannot matter.
uniform ivec4 warp_edges[6]; // how far inside each edge the pixel is
uniform ivec4 warp_place[6]; // where it is in the input
uniform ivec4 warp_frame;    // what those places count from in the texture, and its last pixel
uniform ivec4 warp_tent;     // 2^29 over its radius in x and y, and those radii rounded up
uniform ivec4 warp_matrix[3]; // floats, for a perspective: its rows

#define LINEAR(terms, at) (terms[0] + terms[1] * at.x + terms[2] * at.y + ((terms[3] + terms[4] * at.x + terms[5] * at.y) >> 16))

int coverage() {
    ivec4 inside = clamp(LINEAR(warp_edges, position_in_tile()) + 32768, 0, 65536);
    uvec2 parts = uvec2(max(inside.xy + inside.zw - 65536, 0));
    return int(parts.x == 65536u ? parts.y : (parts.x * parts.y + 32768u) >> 16);
}

ivec4 load_clamped(ivec2 at) {
    return unpack_input(texel_at(tile, clamp(at + warp_frame.xy, ivec2(0), warp_frame.zw)), 0);
}

ivec4 sample_bilinear(ivec2 place) {
    ivec2 at = place >> 16, part = place & 65535;
    int both = int(uint(part.x) * uint(part.y) >> 10);
    ivec2 one = (part << 6) - both;
    Blend blend = NO_BLEND;
    blend_add(blend, (1 << 22) - one.x - one.y - both, load_clamped(at));
    blend_add(blend, one.x, load_clamped(at + ivec2(1, 0)));
    blend_add(blend, one.y, load_clamped(at + ivec2(0, 1)));
    blend_add(blend, both, load_clamped(at + 1));
    return blend_settle(blend_total(blend), TRANSLUCENT == 1);
}

// From a distance in units of 2^-29 of the radius to a weight of at most 2^15.
ivec4 tent(ivec4 away) {
    return max((1 << 29) + (1 << 13) - abs(away), 0) >> 14;
}

// Bilinear sampling, widened as far as the image shrinks. Its weights only come near to a fixed sum.
ivec4 sample_tent(ivec2 place, ivec2 falloff, ivec2 reach) {
    ivec2 offset = wide_round(wide_multiply(uvec4(place.xyxy & 65535), uvec4(falloff.xyxy)), ivec4(16)).xy;
    // 2^22 over the tent's area is small enough for a float to hold exactly, and give its exponent.
    int shift = 30 + 127 - (floatBitsToInt(float((falloff.x >> 18) * (falloff.y >> 18))) >> 23);
    Blend blend = NO_BLEND;
    int total = 0;
    // Four taps at a time, as their fetches need not wait for each other.
    ivec2 tap = 1 - reach;
    do {
        ivec2 at = (place >> 16) + tap;
        ivec4 a = load_clamped(at), b = load_clamped(at + ivec2(1, 0));
        ivec4 c = load_clamped(at + ivec2(2, 0)), d = load_clamped(at + ivec2(3, 0));
        ivec4 across = tent(min(tap.x + ivec4(0, 1, 2, 3), reach.x + 1) * falloff.x - offset.x);
        ivec4 weights = (across * tent(ivec4(tap.y * falloff.y - offset.y)) + (1 << (shift - 1))) >> shift;
        blend_add(blend, weights.x, a);
        blend_add(blend, weights.y, b);
        blend_add(blend, weights.z, c);
        blend_add(blend, weights.w, d);
        total += weights.x + weights.y + weights.z + weights.w;
        tap = tap.x + 4 > reach.x ? ivec2(1 - reach.x, tap.y + 1) : tap + ivec2(4, 0);
    } while (tap.y <= reach.y);
    ivec4 sum = blend_total(blend);
    ivec4 alpha = wide_divide(wide_multiply(uvec4(sum.a), uvec4(256u)), Wide(uvec4(0u), uvec4(total)));
    return ivec4(blend_settle(sum, true).rgb, alpha.a);
}

ivec4 sample_in_perspective() {
    mat3 rows = mat3(intBitsToFloat(warp_matrix[0].xyz), intBitsToFloat(warp_matrix[1].xyz),
                     intBitsToFloat(warp_matrix[2].xyz));
    vec3 image = vec3(vec2(position_in_tile()), 1.0) * rows;
    float depth = max(image.z, 1e-20);
    vec2 place = image.xy / depth;
    vec2 radius = vec2(length(rows[0].xy - place.x * rows[2].xy), length(rows[1].xy - place.y * rows[2].xy));
    radius = coverage() == 0 ? vec2(1.0) : clamp(radius / depth, 1.0, float(warp_tent.z));
    return sample_tent(ivec2(clamp(place, -32000.0, 32000.0) * 65536.0), ivec2(536870912.0 / radius),
                       ivec2(ceil(radius)));
}

ivec4 make_pixel() {
#if !READS_INPUT
    return step0_result(ivec4(0), 0);
#elif WARP_IN_PERSPECTIVE
    return step0_result(sample_in_perspective(), coverage());
#elif WARP_SHRINKS
    return step0_result(sample_tent(LINEAR(warp_place, position_in_tile()).xy, warp_tent.xy, warp_tent.zw), coverage());
#else
    return step0_result(sample_bilinear(LINEAR(warp_place, position_in_tile()).xy), coverage());
#endif
}

#define MAKE(x, y) current = ivec2(x, y); finish(make_pixel());
void make_pixels() {
    EACH_PIXEL(MAKE)
}
