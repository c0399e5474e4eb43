// Fixed-point arithmetic. Every result here is the same on every driver and processor.

// A sample of 1. Values between the steps of a pass may be negative or larger, up to 2^30.
#define ONE 65535

// A weighted sum of samples in 32-bit words. Each sample's two bytes are summed apart, which
// leaves room for weights whose magnitudes add up to 8,000,000 (SUM_BUDGET in C).
STRUCT(Sum) {
    int high;
    int low;
};

INLINE Sum sum_add(Sum sum, int weight, int value) {
    return Sum(sum.high + weight * (value >> 8), sum.low + weight * (value & 255));
}

INLINE Sum sum_of(int weight, int value) {
    return sum_add(Sum(0, 0), weight, value);
}

// The sum over 2^shift, rounded half up, for a shift from 9 to 30.
INLINE int sum_round(Sum sum, int shift) {
    return (sum.high + (sum.low >> 8) + (1 << (shift - 9))) >> (shift - 8);
}

// A 64-bit integer in two's complement.
STRUCT(Wide) {
    uint high;
    uint low;
};

INLINE Wide wide_add(Wide a, Wide b) {
    uint low = a.low + b.low;
    return Wide(a.high + b.high + uint(low < a.low), low);
}

INLINE Wide wide_multiply(uint a, uint b) {
    uint a_low = a & 0xffffu, a_high = a >> 16;
    uint b_low = b & 0xffffu, b_high = b >> 16;
    uint first = a_high * b_low + ((a_low * b_low) >> 16);
    uint second = a_low * b_high + (first & 0xffffu);
    return Wide(a_high * b_high + (first >> 16) + (second >> 16), a * b);
}

INLINE Wide wide_multiply_signed(int a, int b) {
    Wide product = wide_multiply(uint(a), uint(b));
    return Wide(product.high - uint((a >> 31) & b) - uint((b >> 31) & a), product.low);
}

// The value over 2^shift, rounded half up, for a shift from 3 to 30. A result beyond 2^30 in
// magnitude comes out as some value of the right sign that is at least 2^29.
INLINE int wide_round(Wide value, int shift) {
    value = wide_add(value, Wide(0u, 1u << (shift - 1)));
    int limit = 1 << (shift - 2);
    uint high = uint(clamp(int(value.high), -limit, limit));
    return int((high << (32 - shift)) | (value.low >> shift));
}

INLINE float wide_to_float(Wide value) {
    return float(int(value.high)) * 4294967296.0f + float(value.low);
}

// The quotient, rounded half up, where it is at most 2^17 and the dividend is below 2^62.
// Floats only narrow it down to two candidates; integers choose between them.
INLINE int wide_divide(Wide dividend, Wide divisor) {
    int guess = int(wide_to_float(dividend) / max(wide_to_float(divisor), 1.0f));
    uint halves = uint(2 * guess + 1);
    Wide midpoint = wide_multiply(divisor.low, halves);
    midpoint.high += divisor.high * halves;
    Wide twice = wide_add(dividend, dividend);
    uint difference = twice.high - midpoint.high - uint(twice.low < midpoint.low);
    return guess + 1 - int(difference >> 31);
}

// The weighted mean of two samples, rounded half up.
INLINE int weighted_mean(int first, uint first_weight, int second, uint second_weight) {
    return wide_divide(wide_add(wide_multiply(uint(first) & 0xffffu, first_weight),
                                wide_multiply(uint(second) & 0xffffu, second_weight)),
                       wide_add(Wide(0u, first_weight), Wide(0u, second_weight)));
}

// The same where the weights add up to 65536.
INLINE int interpolate(int first, int first_weight, int second) {
    return int((uint(first * first_weight + second * (65536 - first_weight)) + 32768u) >> 16);
}

// value / ONE, rounded half up, for a value up to ONE * ONE.
INLINE int over_one(uint value) {
    value += 32768u;
    return int((value + (value >> 16)) >> 16);
}

// The weighted mean of two samples whose weights add up to ONE.
INLINE int composite(int over, int alpha, int under) {
    return over_one(uint(over * alpha + under * (ONE - alpha)));
}
