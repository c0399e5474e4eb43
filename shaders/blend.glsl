// Weighted means that may take several passes, as blurs and resampling do. The weights add up to
// 2^22, and their magnitudes to less than twice that. COARSE_WEIGHTS are multiples of 2^7, and not
// negative.
//
// Between such passes a pixel may be extended: signed, multiplied by its alpha, perhaps in linear
// light, and with EXTENDED_ONE for 1. An opaque tile gives the same result whether or not
// TRANSLUCENT is set.

#define PREMULTIPLIES (TRANSLUCENT == 1 && BLENDING != BLEND_STRAIGHT)
#define EXTENDS (INPUT_DEPTH == 32 || PREMULTIPLIES || BLENDING == BLEND_LINEAR)

#if BLENDING == BLEND_LINEAR
// For each sample: its light, extended. For each 16-bit light: its sample, and the step to the
// next, both in sixteenths.
uniform Table step_light;
#endif

ivec4 extend(ivec4 pixel) {
#if BLENDING == BLEND_LINEAR
    ivec4 light = ivec4(entry_at(step_light, pixel.r).x, entry_at(step_light, pixel.g).x,
                        entry_at(step_light, pixel.b).x, EXTENDED_ONE);
    int alpha = (pixel.a << 14) + (pixel.a >> 2) + (pixel.a >> 15); // in units of 2^-30
    return TRANSLUCENT == 1 ? wide_round(wide_multiply(uvec4(light), uvec4(alpha)), ivec4(30)) : light;
#else
    uvec3 product = uvec3(pixel.rgb) * uint(pixel.a);
    return ivec4((product + (product >> 16) + 2u) >> 2, pixel.a << 14);
#endif
}

struct Blend {
    Sum upper;
    Sum lower; // of the last 16 bits of extended samples
};

const Blend NO_BLEND = Blend(NO_SUM, NO_SUM);

void blend_add(inout Blend blend, int weight, ivec4 stored) {
#if EXTENDS
    ivec4 value = INPUT_DEPTH == 32 ? stored : extend(widen(stored));
    sum_add(blend.upper, ivec4(weight), value >> 16);
    // Only dividing by a small alpha would bring the last byte to light.
    sum_add(blend.lower, ivec4(weight), value & (INPUT_CHANNELS % 2 == 0 ? 0xffff : 0xff00));
#elif COARSE_WEIGHTS && INPUT_DEPTH == 16
    blend.upper.high += (weight >> 7) * stored;
#else
    sum_add_stored(blend.upper, weight, stored);
#endif
}

// Extended.
ivec4 blend_total(Blend blend) {
#if EXTENDS
    ivec4 rest = blend.upper.low + ((blend.lower.high + (blend.lower.low >> 8)) >> 8);
    return (blend.upper.high << 2) + ((rest + 32) >> 6);
#elif COARSE_WEIGHTS && INPUT_DEPTH == 16
    return (blend.upper.high + 1) >> 1;
#else
    return blend.upper.high + ((blend.upper.low + 128) >> 8);
#endif
}

#if BLENDING == BLEND_LINEAR
int sample_of_light(int light) {
    ivec4 entry = entry_at(step_light, light >> 8);
    return (entry.y + (entry.z * (light & 255) >> 8) + 8) >> 4;
}
#endif

// From extended to 0 to ONE. Unless it `divides`, alpha is taken to be 1.
ivec4 blend_settle(ivec4 total, bool divides) {
    ivec4 plain = (total + 8192) >> 14;
    int alpha = divides ? max(total.a, 1) : EXTENDED_ONE;
    uvec4 color = uvec4(clamp(total, 0, max(total.a, 0)));
    Wide divisor = Wide(uvec4(0u), uvec4(alpha));
    ivec4 quotient = divides ? wide_divide(wide_multiply(color, uvec4(ONE)), divisor) : plain;
#if BLENDING == BLEND_LINEAR
    // The shadows need eight bits more.
    uvec4 remainder = color * uint(ONE) - uvec4(quotient - 1) * uint(alpha);
    ivec4 light = divides ? (quotient - 1 << 8) + wide_divide(wide_multiply(remainder, uvec4(256u)), divisor)
                          : (total + 32) >> 6;
    light = clamp(light, 0, ONE << 8);
    quotient.rgb = ivec3(sample_of_light(light.r), sample_of_light(light.g), sample_of_light(light.b));
#endif
    return ivec4(quotient.rgb, divides || TRANSLUCENT == 1 ? plain.a : ONE);
}
