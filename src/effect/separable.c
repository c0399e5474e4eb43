#include "effect/separable.h"

#include "effect/weights.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

// Until a pass is appended, its weights keep more bits than a shader's, because it may yet be
// split.
enum { FINE_SHIFT = 30 };

typedef struct {
    int source;
    double weight;
} RealTap;

struct TapList {
    Blob taps; // of one output
    Edge edge;
    int input_length;
    bool is_in_order;
    bool has_failed;
    Error *error;
};

void tap_list_add(TapList *tap_list, int source, double weight) {
    RealTap tap = {edge_apply(tap_list->edge, source, tap_list->input_length), weight};
    size_t count = BLOB_COUNT(&tap_list->taps, RealTap);
    if (count > 0 && BLOB_ITEMS(&tap_list->taps, RealTap)[count - 1].source > tap.source)
        tap_list->is_in_order = false;
    tap_list->has_failed =
        tap_list->has_failed || !BLOB_PUSH(&tap_list->taps, tap, tap_list->error);
}

static int compare_taps(const void *first, const void *second) {
    const RealTap *a = first, *b = second;
    return a->source != b->source ? a->source - b->source
                                  : (a->weight > b->weight) - (a->weight < b->weight);
}

// Merges the taps that read the same source.
static bool append_output(TapList *tap_list, Blob *taps) {
    RealTap *real = BLOB_ITEMS(&tap_list->taps, RealTap);
    size_t count = BLOB_COUNT(&tap_list->taps, RealTap);
    if (!tap_list->is_in_order)
        qsort(real, count, sizeof *real, compare_taps);
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += real[i].weight;
    double sum = 0;
    int64_t given = 0;
    for (size_t i = 0; i < count; i++) {
        sum += real[i].weight;
        if (i + 1 < count && real[i + 1].source == real[i].source)
            continue;
        Tap tap = {real[i].source, weights_quantize_next(sum / total * (1 << FINE_SHIFT), &given)};
        if (tap.weight != 0 && !BLOB_PUSH(taps, tap, tap_list->error))
            return false;
    }
    return true;
}

static bool weigh_outputs(const SeparableRule *rule, int input_length, SeparablePass *separable,
                          Error *error) {
    TapList tap_list = {.edge = rule->edge, .input_length = input_length, .error = error};
    Blob taps = {0};
    separable->starts = allocate(rule->length + 1, sizeof *separable->starts, error);
    bool ok = separable->starts;
    for (int i = 0; ok && i < rule->length; i++) {
        tap_list.taps.size = 0;
        tap_list.is_in_order = true;
        rule->weigh(rule->self, i, &tap_list);
        ok = !tap_list.has_failed && append_output(&tap_list, &taps);
        separable->starts[i + 1] = BLOB_COUNT(&taps, Tap);
    }
    blob_free(&tap_list.taps);
    separable->taps = BLOB_ITEMS(&taps, Tap);
    return ok;
}

// Scales taps by 2^shift over `divisor`, rounding their running sum.
static void rescale(Tap *taps, size_t count, int shift, int64_t divisor) {
    int64_t sum = 0;
    int64_t given = 0;
    for (Tap *tap = taps; tap < taps + count; tap++) {
        sum += tap->weight;
        tap->weight = weights_quantize_next((double)sum * (1 << shift) / (double)divisor, &given);
    }
}

static int block_of(const Tap *tap) {
    return tap->source / MAX_SEPARABLE_TAPS;
}

// How many of an output's taps, from `first`, lie in one block of the input.
static size_t part_length(const Tap *first, const Tap *end) {
    const Tap *tap = first;
    while (tap < end && block_of(tap) == block_of(first))
        tap++;
    return tap - first;
}

typedef struct {
    size_t parts, taps;
} Count;

// Returns the sum of the weights before each block, and last their total.
static void count_parts(const SeparablePass *whole, int length, Count *before, int blocks) {
    for (int i = 0; i < length; i++) {
        const Tap *end = whole->taps + whole->starts[i + 1];
        for (const Tap *tap = whole->taps + whole->starts[i]; tap < end;) {
            size_t count = part_length(tap, end);
            before[block_of(tap) + 1].parts++;
            before[block_of(tap) + 1].taps += count;
            tap += count;
        }
    }
    for (int i = 1; i <= blocks; i++)
        before[i] =
            (Count){before[i - 1].parts + before[i].parts, before[i - 1].taps + before[i].taps};
}

// Moves each output's taps into `parts`, a part for each block that they touch, and in the order of
// the blocks. `whole` is left to add those up, by their magnitudes.
static void move_parts(SeparablePass *whole, int length, Count *before, SeparablePass *parts) {
    size_t kept = 0;
    for (int i = 0; i < length; i++) {
        const Tap *tap = whole->taps + whole->starts[i];
        const Tap *end = whole->taps + whole->starts[i + 1];
        whole->starts[i] = kept;
        while (tap < end) {
            size_t count = part_length(tap, end);
            Count *next = &before[block_of(tap)];
            Tap *part = memcpy(parts->taps + next->taps, tap, count * sizeof *tap);
            int32_t magnitude = 0;
            for (size_t k = 0; k < count; k++)
                magnitude += abs(part[k].weight);
            rescale(part, count, FINE_SHIFT, magnitude);
            whole->taps[kept++] = (Tap){(int32_t)next->parts, magnitude};
            next->taps += count;
            parts->starts[++next->parts] = next->taps;
            tap += count;
        }
    }
    whole->starts[length] = kept;
}

// Appends the pass, and takes ownership of its taps.
static bool add_pass(EffectBuilder *builder, SeparablePass separable, const SeparableRule *rule,
                     Error *error) {
    int length = rule->length;
    assert(separable.taps);
    bool overshoots = false;
    for (size_t i = 0; !rule->stays_in_range && i < separable.starts[length]; i++)
        overshoots |= separable.taps[i].weight < 0;
    separable.earliest = allocate(length, sizeof *separable.earliest, error);
    for (int i = length - 1, least = INT_MAX; separable.earliest && i >= 0; i--) {
        Tap *first = separable.taps + separable.starts[i];
        size_t count = separable.starts[i + 1] - separable.starts[i];
        int shift = rule->may_be_coarse ? COARSE_SHIFT : BLEND_SHIFT;
        rescale(first, count, shift, 1 << FINE_SHIFT);
        for (size_t k = 0; k < count; k++)
            first[k].weight *= 1 << (BLEND_SHIFT - shift);
        least = separable.earliest[i] = MIN(least, first->source);
    }
    Shape output = {separable.of_columns ? length : builder->shape.width,
                    separable.of_columns ? builder->shape.height : length,
                    {0}};
    builder_add_mean(builder,
                     (Effect){EFFECT_SEPARABLE, SHADER_mean, output, .separable = separable,
                              .has_coarse_weights = rule->may_be_coarse},
                     overshoots);
    return separable.earliest != NULL;
}

static bool add_parts(EffectBuilder *builder, SeparablePass *whole, int length, Error *error) {
    int blocks = divide_up(builder_length(builder, whole->of_columns), MAX_SEPARABLE_TAPS);
    Count *before = allocate(blocks + 1, sizeof *before, error);
    if (!before)
        return false;
    count_parts(whole, length, before, blocks);
    Count total = before[blocks];
    SeparablePass parts = {whole->of_columns,
                           allocate(total.parts + 1, sizeof *parts.starts, error),
                           allocate(total.taps, sizeof *parts.taps, error), NULL};
    bool ok = parts.starts && parts.taps;
    if (ok)
        move_parts(whole, length, before, &parts);
    else
        separable_free(&parts);
    free(before);
    return ok && add_pass(builder, parts, &(SeparableRule){.length = (int)total.parts}, error);
}

static bool is_too_long(const SeparablePass *separable, int length) {
    for (int i = 0; i < length; i++)
        if (separable->starts[i + 1] - separable->starts[i] > MAX_SEPARABLE_TAPS)
            return true;
    return false;
}

bool builder_add_separable(EffectBuilder *builder, SeparableRule rule, Error *error) {
    SeparablePass separable = {.of_columns = rule.of_columns};
    bool ok = weigh_outputs(&rule, builder_length(builder, rule.of_columns), &separable, error);
    while (ok && is_too_long(&separable, rule.length))
        ok = add_parts(builder, &separable, rule.length, error);
    if (ok)
        return add_pass(builder, separable, &rule, error);
    separable_free(&separable);
    return false;
}
