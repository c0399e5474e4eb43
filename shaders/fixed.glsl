// Fixed-point arithmetic. Every result here is the same on every driver.

// A sample of 1. Values between the steps of a pass may be negative or larger, up to 2^30.
const int ONE = 65535;

// A weighted sum of samples in 32-bit words. Each sample's two bytes are summed apart, which
// leaves room for weights whose magnitudes add up to 8,000,000 (SUM_BUDGET in C).
struct Sum {
    ivec4 high;
    ivec4 low;
};

const Sum NO_SUM = Sum(ivec4(0), ivec4(0));

void sum_add(inout Sum sum, ivec4 weight, ivec4 value) {
    sum.high += weight * (value >> 8);
    sum.low += weight * (value & 255);
}

// The sum over 2^shift, rounded half up, for a shift from 9 to 30.
ivec4 sum_round(Sum sum, ivec4 shift) {
    return (sum.high + (sum.low >> 8) + (ivec4(1) << (shift - 9))) >> (shift - 8);
}

// Four 64-bit integers in two's complement.
struct Wide {
    uvec4 high;
    uvec4 low;
};

const Wide NO_WIDE = Wide(uvec4(0u), uvec4(0u));

Wide wide_add(Wide a, Wide b) {
    uvec4 low = a.low + b.low;
    return Wide(a.high + b.high + uvec4(lessThan(low, a.low)), low);
}

Wide wide_multiply(uvec4 a, uvec4 b) {
    uvec4 a_low = a & 0xffffu, a_high = a >> 16;
    uvec4 b_low = b & 0xffffu, b_high = b >> 16;
    uvec4 first = a_high * b_low + ((a_low * b_low) >> 16);
    uvec4 second = a_low * b_high + (first & 0xffffu);
    return Wide(a_high * b_high + (first >> 16) + (second >> 16), a * b);
}

Wide wide_multiply_signed(ivec4 a, ivec4 b) {
    Wide product = wide_multiply(uvec4(a), uvec4(b));
    product.high -= uvec4((a >> 31) & b) + uvec4((b >> 31) & a);
    return product;
}

// The value over 2^shift, rounded half up, for a shift from 3 to 30. A result beyond 2^30 in
// magnitude comes out as some value of the right sign that is at least 2^29.
ivec4 wide_round(Wide value, ivec4 shift) {
    value = wide_add(value, Wide(uvec4(0u), uvec4(1u) << (shift - 1)));
    ivec4 limit = ivec4(1) << (shift - 2);
    uvec4 high = uvec4(clamp(ivec4(value.high), -limit, limit));
    return ivec4((high << (32 - shift)) | (value.low >> shift));
}

vec4 wide_to_float(Wide value) {
    return vec4(value.high) * 4294967296.0 + vec4(value.low);
}

// The quotient, rounded half up, where it is at most 2^17 and the dividend is below 2^62.
// Floats only narrow it down to two candidates; integers choose between them.
ivec4 wide_divide(Wide dividend, Wide divisor) {
    uvec4 guess = uvec4(wide_to_float(dividend) / max(wide_to_float(divisor), 1.0));
    uvec4 halves = 2u * guess + 1u;
    Wide midpoint = wide_multiply(divisor.low, halves);
    midpoint.high += divisor.high * halves;
    Wide twice = wide_add(dividend, dividend);
    uvec4 difference = twice.high - midpoint.high - uvec4(lessThan(twice.low, midpoint.low));
    return ivec4(guess + 1u - (difference >> 31));
}

// first and second, weighed and rounded half up. The weights add up to less than 2^33.
ivec3 weighted_mean(ivec3 first, uint first_weight, ivec3 second, uint second_weight) {
    Wide sum = wide_add(wide_multiply(uvec4(first, 1), uvec4(first_weight)),
                        wide_multiply(uvec4(second, 1), uvec4(second_weight)));
    return wide_divide(sum, Wide(sum.high.aaaa, sum.low.aaaa)).rgb;
}

// The same where the weights add up to 65536.
ivec3 interpolate(ivec3 first, int first_weight, ivec3 second) {
    return ivec3((uvec3(first) * uint(first_weight) + uvec3(second) * uint(65536 - first_weight) + 32768u) >> 16);
}

// value / ONE, rounded half up, for a value up to ONE * ONE.
uvec3 over_one(uvec3 value) {
    value += 32768u;
    return (value + (value >> 16)) >> 16;
}

// 2^-x within a part in 10,000, both in units of 2^-24.
uint half_power(uint x) {
    uint part = (x >> 8) & 0xffffu;
    uint value = 3514u - ((461u * part + 32768u) >> 16);
    value = 15709u - ((value * part + 32768u) >> 16);
    value = 45423u - ((value * part + 32768u) >> 16);
    return ((1u << 24) - (value * part >> 8)) >> min(x >> 24, 31u);
}

// sqrt(x^2 + y^2) / 4, rounded half up, for magnitudes up to 2^19. The squares may wrap around, but
// their difference from that of the midpoint between the two candidates is small.
ivec3 quarter_length(ivec3 x, ivec3 y) {
    uvec3 guess = uvec3(sqrt(vec3(x) * vec3(x) + vec3(y) * vec3(y)) * 0.25);
    uvec3 midpoint = 4u * guess + 2u;
    uvec3 difference = uvec3(x) * uvec3(x) + uvec3(y) * uvec3(y) - midpoint * midpoint;
    return ivec3(guess + 1u - (difference >> 31));
}
