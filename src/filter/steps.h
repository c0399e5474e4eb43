// The descriptor of every step.
#pragma once

#include "filter/step.h"

extern const StepKind step_chroma;
extern const StepKind step_luminance;
extern const StepKind step_grayscale;
extern const StepKind step_kernel;
