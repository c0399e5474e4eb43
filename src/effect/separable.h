// Passes in which each row, or each column, is any weighted mean of those before.
#pragma once

#include "effect/builder.h"

// No output of a sweep has more, so that they fit any tile.
enum { MAX_SEPARABLE_TAPS = 256 };

typedef struct Weighing Weighing;

// `source` may lie beyond the border. Each output's weights are scaled to add up to 1.
void weighing_add(Weighing *weighing, int source, double weight);

typedef struct {
    bool of_columns;
    int length; // of the output
    Edge edge;
    bool stays_in_range; // though weights are negative
    void (*weigh)(const void *self, int output, Weighing *weighing);
    const void *self;
    bool may_be_coarse; // its weights are few, not negative, and need only 15 bits
} SeparableRule;

// Takes further passes where an output has more than MAX_SEPARABLE_TAPS.
bool builder_add_separable(EffectBuilder *builder, SeparableRule rule, Error *error);

static inline int builder_length(const EffectBuilder *builder, bool of_columns) {
    return of_columns ? builder->shape.width : builder->shape.height;
}
