#include "filter/steps.h"

const StepKind *const step_kinds[] = {
    &step_chroma,    &step_luminance, &step_grayscale, &step_contrast,     &step_saturation,
    &step_hue,       &step_sepia,     &step_invert,    &step_color_matrix, &step_gamma,
    &step_levels,    &step_threshold, &step_posterize, &step_lut,          &step_vignette,
    &step_fill,      &step_flatten,   &step_kernel,    &step_blur,         &step_box_blur,
    &step_sharpen,   &step_median,    &step_erode,     &step_dilate,       &step_edges,
    &step_bilateral, &step_pixelate,  &step_region,    &step_linear,       &step_crop,
    &step_resize,    &step_flip,      &step_rotate,    &step_translate,    &step_scale,
    &step_camera,    &step_matrix,    &step_overlay,   &step_scene,        NULL,
};
