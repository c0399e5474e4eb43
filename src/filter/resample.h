// Scales an image along its axes.
#pragma once

#include "filter/series.h"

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

bool series_add_scaling(Series *series, Filter filter, Scaling x, Scaling y, Error *error);
