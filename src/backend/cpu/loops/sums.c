#include "backend/cpu/loops/sums.h"

void sums_start(Sums *sums, SumForm form, bool has_alpha, size_t length) {
    sums->form = form;
    sums->has_alpha = has_alpha;
    sums->length = length;
    sums->waiting = 0;
    sums->is_empty = true;
}

INLINE void add_rows_to(Sums *sums, int count, bool is_empty, SumForm form) {
    const void *rows[TAPS_AT_ONCE];
    int weights[TAPS_AT_ONCE];
    for (int k = 0; k < count; k++) {
        rows[k] = sums->rows[k];
        weights[k] = sums->weights[k];
    }
    bool has_alpha = sums->has_alpha;
    INDEPENDENT for (size_t i = 0, length = sums->length; i < length; i++) {
        Blend blend = is_empty ? Blend(Sum(0, 0), Sum(0, 0)) : parts_at(sums, i, form);
        for (int k = 0; k < count; k++)
            blend = add_stored(blend, weights[k], stored_at(rows[k], form_depth(form), i),
                               has_alpha, form);
        set_parts(sums, i, blend, form);
    }
}

INLINE void add_rows(Sums *sums, int count, SumForm form) {
    if (sums->is_empty)
        add_rows_to(sums, count, true, form);
    else
        add_rows_to(sums, count, false, form);
}

void sums_end(Sums *sums) {
    if (sums->waiting == 0 && !sums->is_empty)
        return;
    switch (sums->waiting) {
    case 0: WITH_FORM(sums->form, add_rows, sums, 0); break;
    case 1: WITH_FORM(sums->form, add_rows, sums, 1); break;
    case 2: WITH_FORM(sums->form, add_rows, sums, 2); break;
    case 3: WITH_FORM(sums->form, add_rows, sums, 3); break;
    default: WITH_FORM(sums->form, add_rows, sums, TAPS_AT_ONCE);
    }
    sums->waiting = 0;
    sums->is_empty = false;
}

void sums_add(Sums *sums, const void *row, int weight) {
    sums->rows[sums->waiting] = row;
    sums->weights[sums->waiting] = weight;
    if (++sums->waiting == TAPS_AT_ONCE)
        sums_end(sums);
}

INLINE void means_as(const Sums *restrict sums, size_t first, size_t count, int32_t *restrict means,
                     SumForm form) {
    for (size_t i = 0; i < count; i++)
        means[i] = form == SUM_OF_EXTENDED ? blend_mean(parts_at(sums, first + i, form))
                                           : sum_mean(sum_at(sums, first + i, form));
}

void sums_means(const Sums *sums, size_t first, size_t count, int32_t *means) {
    WITH_FORM(sums->form, means_as, sums, first, count, means);
}
