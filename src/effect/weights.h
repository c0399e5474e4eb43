// Rounds real weights to the integers that shaders/common/fixed.glsl multiplies by.
#pragma once

#include <stdint.h>

// What the magnitudes of the weights may add up to, for full samples, in a Sum and in a Wide.
#define SUM_BUDGET 8e6
#define WIDE_BUDGET 1.1e9

enum { MIN_SUM_SHIFT = 9, MAX_SHIFT = 30, SAMPLE_ONE = 65535 };

// The weights of a mean add up to 2^BLEND_SHIFT. Coarse ones use only the first of those bits, and
// take one multiplication for a 16-bit sample.
enum { BLEND_SHIFT = 22, COARSE_SHIFT = 15 };

double weights_sum(const double *weights, int count);
double weights_magnitude(const double *weights, int count);

// Returns the largest shift, up to MAX_SHIFT, at which magnitude * 2^shift is within the budget.
int weights_shift(double magnitude, double budget);

// Rounds weights * 2^shift so that their sum is right too: a flat colour then stays flat.
// Zeros stay zero and no sign changes.
void weights_quantize(const double *weights, int count, int shift, int32_t *fixed);

// The released pixels depend on how each kind of pass rounds, so there are two more rules.

// The rule for a symmetric line of taps. It gives 2 * radius + 1 weights that add up to
// 2^BLEND_SHIFT and have only `shift` bits, from `weights` that run from the centre outward. The
// centre takes what rounding leaves, so the result stays symmetric.
void weights_quantize_line(const double *weights, int radius, int shift, int32_t *fixed);

// The rule for a separable pass. It rounds the running sum, so that the total is exact and no error
// builds up along a gradient. `given` starts at 0, and `exact_sum` is the sum of the weights up to
// and including this one.
int32_t weights_quantize_next(double exact_sum, int64_t *given);
