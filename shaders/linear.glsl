// --chroma, --luminance, --grayscale: any run of linear colour steps, as one matrix.

uniform ivec4 step_shift; // each channel's factors are in units of 2^-shift
uniform ivec4 step_offset;
#if STEP_MIXES
uniform ivec4 step_factors[3]; // what red, green and blue add to each channel
#else
uniform ivec4 step_factors[1]; // each channel's own
#endif

// A large gain, here or in the kernel before, leaves 32 bits too little precision.
#if STEP_WIDE
#define STEP_TOTAL Wide total = NO_WIDE
#define STEP_ADD(factor, value) total = wide_add(total, wide_multiply_signed(factor, value))
#define STEP_ROUND wide_round
#else
#define STEP_TOTAL Sum total = NO_SUM
#define STEP_ADD(factor, value) sum_add(total, factor, value)
#define STEP_ROUND sum_round
#endif

ivec4 step_apply(ivec4 pixel) {
    STEP_TOTAL;
    STEP_ADD(step_offset, ivec4(ONE));
#if STEP_MIXES
    STEP_ADD(step_factors[0], pixel.rrrr);
    STEP_ADD(step_factors[1], pixel.gggg);
    STEP_ADD(step_factors[2], pixel.bbbb);
#else
    STEP_ADD(step_factors[0], pixel);
#endif
    return ivec4(STEP_ROUND(total, step_shift).rgb, pixel.a);
}
