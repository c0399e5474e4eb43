// --kernel: a weighted sum over the window, a row at a time.

uniform int step_shift; // the weights are in units of 2^-shift
uniform int step_bias;

// Four weights to an entry; each row starts a new one.
uniform Table step_weights;

#if STEP_AVERAGES
#define Gathered Mean
#define NOTHING_GATHERED NO_MEAN
#else
#define Gathered Sum
#define NOTHING_GATHERED NO_SUM
#endif

void step_tap(inout Gathered gathered, ivec2 tap) {
#if STEP_MIRRORED
    // Once the compiler sees that taps share a weight, it multiplies only their sum.
    ivec2 at = min(tap, ivec2(WINDOW_WIDTH, WINDOW_HEIGHT) - 1 - tap);
#else
    ivec2 at = tap;
#endif
    int weight = entry_at(step_weights, (WINDOW_WIDTH + 3) / 4 * at.y + at.x / 4)[at.x % 4];
#if STEP_AVERAGES
    mean_add(gathered, weight, tap);
#else
    sum_add_neighbour(gathered, weight, tap);
#endif
}

#if STEP_SCALES
// The kernel's sum over its divisor, which a mean leaves out.
uniform int step_gain;
uniform int step_gain_shift;
#endif

ivec4 step_result(Gathered gathered) {
#if STEP_AVERAGES
    ivec4 result = mean_result(gathered, step_shift);
#else
    ivec4 result = ivec4(sum_round(gathered, ivec4(step_shift)).rgb, centre().a);
#endif
#if STEP_SCALES
    Sum scaled = NO_SUM;
    sum_add(scaled, ivec4(step_gain), result);
    result.rgb = sum_round(scaled, ivec4(step_gain_shift)).rgb;
#endif
    return ivec4(result.rgb + STEP_BIASED * step_bias, result.a);
}
