// Scales an image along its axes.
#pragma once

#include "effect/builder.h"

typedef enum {
    FILTER_LANCZOS3,
    FILTER_MITCHELL,
    FILTER_BILINEAR,
    FILTER_BOX,
    FILTER_NEAREST
} Filter;

// Output pixel i shows the input from start + i * pitch to one pitch further.
typedef struct {
    int length;
    double start, pitch;
} Scaling;

bool builder_add_scaling(EffectBuilder *builder, Filter filter, Scaling x, Scaling y, Error *error);
