// The descriptor of every step.
#pragma once

#include "effect/catalog.h"
#include "steps/step.h"

#define DECLARE_STEP(name) extern const StepKind step_##name;
ALL_STEPS(DECLARE_STEP)

extern const StepKind *const step_kinds[]; // NULL-terminated

// Returns NULL if no step has that name.
const StepKind *step_kind_find(const char *name);

// The `edge` parameter of every step with a window. Its choices are in the order of Edge.
#define EDGE_PARAMETER                                                                             \
    {                                                                                              \
        .name = "edge", .type = PARAMETER_CHOICE, .help = "what lies beyond the border",           \
        .choices = (const char *const[]){"repeat", "mirror", "wrap", NULL}, .fallback = "repeat"   \
    }

#define RADIUS_PARAMETER(most)                                                                     \
    { .name = "radius", .type = PARAMETER_WHOLE, .help = "in pixels", .min = 0, .max = (most) }
