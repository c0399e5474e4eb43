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
extern const StepKind step_blur;
extern const StepKind step_box_blur;
extern const StepKind step_sharpen;
extern const StepKind step_median;
extern const StepKind step_erode;
extern const StepKind step_dilate;
extern const StepKind step_edges;
extern const StepKind step_bilateral;
extern const StepKind step_pixelate;
extern const StepKind step_region;
extern const StepKind step_linear;
extern const StepKind step_crop;
extern const StepKind step_resize;
extern const StepKind step_flip;
extern const StepKind step_rotate;
extern const StepKind step_translate;
extern const StepKind step_scale;
extern const StepKind step_camera;
extern const StepKind step_matrix;
extern const StepKind step_overlay;
extern const StepKind step_scene;
extern const StepKind step_shader;

// At how many eighths of its size a JPEG may be decoded for a --resize, or 0.
int resize_eighths(const Step *step, int width, int height);

// For every step with a window. Its choices are in the order of Edge.
#define EDGE_PARAMETER                                                                             \
    {                                                                                              \
        .name = "edge", .type = PARAMETER_CHOICE, .help = "what lies beyond the border",           \
        .choices = (const char *const[]){"repeat", "mirror", "wrap", NULL}, .fallback = "repeat"   \
    }

#define RADIUS_PARAMETER(most)                                                                     \
    { .name = "radius", .type = PARAMETER_WHOLE, .help = "in pixels", .min = 0, .max = (most) }
