// Weighted sums of rows of samples. The taps are in the outer loop, a few at a time, and the
// samples in the inner one, which the compiler vectorises.
#pragma once

#include "effect/weights.h"

#include "backend/cpu/loops/loops.h"

// How much of a Blend a sum needs. Each form gives what the shaders' own functions would.
typedef enum {
    SUM_OF_BYTES,    // both bytes of a widened 8-bit sample are the same, so one is summed
    SUM_OF_WORDS,    // 16-bit samples
    SUM_COARSE,      // the same, with weights so coarse that whole samples fit one word
    SUM_OF_EXTENDED, // 32-bit samples
} SumForm;

// Calls `function` with a constant for the form as its last argument.
#define WITH_FORM(form, function, ...)                                                             \
    ((form) == SUM_OF_BYTES   ? function(__VA_ARGS__, SUM_OF_BYTES)                                \
     : (form) == SUM_OF_WORDS ? function(__VA_ARGS__, SUM_OF_WORDS)                                \
     : (form) == SUM_COARSE   ? function(__VA_ARGS__, SUM_COARSE)                                  \
                              : function(__VA_ARGS__, SUM_OF_EXTENDED))

enum { TAPS_AT_ONCE = 4, COARSE_BITS = BLEND_SHIFT - COARSE_SHIFT };

typedef struct {
    SumForm form;
    bool has_alpha; // for blend_add()
    bool is_empty;  // `parts` holds nothing yet, not even zeros
    size_t length;
    int waiting; // taps that are not added yet
    const void *rows[TAPS_AT_ONCE];
    int weights[TAPS_AT_ONCE];
    ALIGNED int32_t parts[4][MAX_SAMPLES + 16]; // the words of each sample's Blend
} Sums;

INLINE SumForm sum_form(int depth, bool has_coarse_weights) {
    return depth == 8           ? SUM_OF_BYTES
           : depth == 32        ? SUM_OF_EXTENDED
           : has_coarse_weights ? SUM_COARSE
                                : SUM_OF_WORDS;
}

INLINE int form_depth(SumForm form) {
    return form == SUM_OF_BYTES ? 8 : form == SUM_OF_EXTENDED ? 32 : 16;
}

INLINE int form_parts(SumForm form) {
    return form == SUM_OF_EXTENDED ? 4 : form == SUM_OF_WORDS ? 2 : 1;
}

INLINE Blend add_stored(Blend blend, int weight, int stored, bool has_alpha, SumForm form) {
    if (form == SUM_OF_EXTENDED)
        return blend_add(blend, weight, stored, has_alpha);
    if (form == SUM_OF_WORDS)
        blend.upper = sum_add(blend.upper, weight, stored);
    else
        blend.upper.high += (form == SUM_COARSE ? weight >> COARSE_BITS : weight) * stored;
    return blend;
}

INLINE Blend parts_at(const Sums *sums, size_t i, SumForm form) {
    int count = form_parts(form);
    return Blend(Sum(sums->parts[0][i], count > 1 ? sums->parts[1][i] : 0),
                 Sum(count > 2 ? sums->parts[2][i] : 0, count > 2 ? sums->parts[3][i] : 0));
}

INLINE void set_parts(Sums *sums, size_t i, Blend blend, SumForm form) {
    sums->parts[0][i] = blend.upper.high;
    if (form_parts(form) > 1)
        sums->parts[1][i] = blend.upper.low;
    if (form_parts(form) > 2) {
        sums->parts[2][i] = blend.lower.high;
        sums->parts[3][i] = blend.lower.low;
    }
}

// Returns the sum at `i`, of ordinary samples.
INLINE Sum sum_at(const Sums *sums, size_t i, SumForm form) {
    Sum sum = parts_at(sums, i, form).upper;
    return form == SUM_OF_BYTES ? Sum(sum.high, sum.high)
           : form == SUM_COARSE
               ? Sum(sum.high >> (8 - COARSE_BITS), sum.high * (1 << COARSE_BITS) & 255)
               : sum;
}

void sums_start(Sums *sums, SumForm form, bool has_alpha, size_t length) PER_ISA(sums_start);
// `row` must stay as it is until TAPS_AT_ONCE more have been added, or sums_end() is called.
void sums_add(Sums *sums, const void *row, int weight) PER_ISA(sums_add);
void sums_end(Sums *sums) PER_ISA(sums_end);

// Gives the extended means of `count` sums from `first` on.
void sums_means(const Sums *sums, size_t first, size_t count, int32_t *means) PER_ISA(sums_means);
