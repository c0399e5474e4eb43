#include "filter/steps.h"

const StepKind *const step_kinds[] = {
    &step_chroma, &step_luminance, &step_grayscale, &step_contrast,     &step_saturation,
    &step_hue,    &step_sepia,     &step_invert,    &step_color_matrix, &step_gamma,
    &step_levels, &step_threshold, &step_posterize, &step_lut,          &step_vignette,
    &step_fill,   &step_flatten,   &step_kernel,    &step_edges,        &step_region,
    NULL,
};
