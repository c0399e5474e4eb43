#include "effect/weights.h"

#include <math.h>

double weights_sum(const double *weights, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += weights[i];
    return sum;
}

double weights_magnitude(const double *weights, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += fabs(weights[i]);
    return sum;
}

int weights_shift(double magnitude, double budget) {
    int shift = MAX_SHIFT;
    while (shift > 0 && ldexp(magnitude, shift) > budget)
        shift--;
    return shift;
}

void weights_quantize(const double *weights, int count, int shift, int32_t *fixed) {
    double scale = ldexp(1, shift);
    long long missing = llround(weights_sum(weights, count) * scale);
    for (int i = 0; i < count; i++) {
        fixed[i] = (int32_t)llround(weights[i] * scale);
        missing -= fixed[i];
    }
    // Each unit that is missing goes to the weight that rounding moved furthest the other way.
    for (int unit = missing > 0 ? 1 : -1; missing != 0; missing -= unit) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (unit * (weights[i] * scale - fixed[i]) >
                unit * (weights[best] * scale - fixed[best]))
                best = i;
        fixed[best] += unit;
    }
}

void weights_quantize_line(const double *weights, int radius, int shift, int32_t *fixed) {
    int32_t *centre = fixed + radius;
    *centre = 1 << BLEND_SHIFT;
    double sum = 2 * weights_sum(weights, radius + 1) - weights[0];
    for (int i = 1; i <= radius; i++) {
        centre[i] = centre[-i] = (int32_t)lround(ldexp(weights[i] / sum, shift))
                                 << (BLEND_SHIFT - shift);
        *centre -= 2 * centre[i];
    }
}

int32_t weights_quantize_next(double exact_sum, int64_t *given) {
    int32_t weight = (int32_t)(llrint(exact_sum) - *given);
    *given += weight;
    return weight;
}
