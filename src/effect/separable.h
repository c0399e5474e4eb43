// Separable passes: each output row, or each output column, is a weighted mean of any of the
// input's.
#pragma once

#include "effect/builder.h"

// No output of a separable pass has more taps than this, so that they fit any tile.
enum { MAX_SEPARABLE_TAPS = 256 };

typedef struct TapList TapList;

// Adds a tap to the output at hand. `source` may lie beyond the border. Each output's weights are
// later scaled to add up to 1.
void tap_list_add(TapList *tap_list, int source, double weight);

typedef struct {
    bool of_columns;
    int length; // of the output
    Edge edge;
    bool stays_in_range; // the result cannot overshoot, though some weights are negative
    void (*weigh)(const void *self, int output, TapList *tap_list);
    const void *self;
    bool may_be_coarse; // its weights are few, not negative, and need only 15 bits
} SeparableRule;

// Appends the pass that `rule` describes, or several if an output has more than MAX_SEPARABLE_TAPS.
bool builder_add_separable(EffectBuilder *builder, SeparableRule rule, Error *error);

static inline int builder_length(const EffectBuilder *builder, bool of_columns) {
    return of_columns ? builder->shape.width : builder->shape.height;
}
