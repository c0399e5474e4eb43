#include "filter/steps.h"

const StepKind *const step_kinds[] = {
    &step_chroma, &step_luminance, &step_grayscale, &step_kernel, NULL,
};
