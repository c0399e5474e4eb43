#include "filter/weights.h"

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
