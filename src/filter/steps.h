// The descriptor of every step.
#pragma once

#include "filter/step.h"

extern const StepKind step_chroma;
extern const StepKind step_luminance;
extern const StepKind step_grayscale;
extern const StepKind step_contrast;
extern const StepKind step_saturation;
extern const StepKind step_hue;
extern const StepKind step_sepia;
extern const StepKind step_invert;
extern const StepKind step_color_matrix;
extern const StepKind step_gamma;
extern const StepKind step_levels;
extern const StepKind step_threshold;
extern const StepKind step_posterize;
extern const StepKind step_lut;
extern const StepKind step_vignette;
extern const StepKind step_fill;
extern const StepKind step_flatten;
extern const StepKind step_kernel;
extern const StepKind step_edges;
extern const StepKind step_region;

// For every step with a window. Its choices are in the order of Edge.
#define EDGE_PARAMETER                                                                             \
    {                                                                                              \
        .name = "edge", .type = PARAMETER_CHOICE, .help = "what lies beyond the border",           \
        .choices = (const char *const[]){"repeat", "mirror", "wrap", NULL}, .fallback = "repeat"   \
    }
