// Estimates of what a pass costs, and whether a GPU would repay its start. They choose a backend
// and the size of a draw, and never change a pixel.
#pragma once

#include "plan/pass.h"

// What one output pixel of a pass costs.
typedef struct {
    double cpu_nanoseconds; // on one core
    double gpu_instructions;
} PassCost;

PassCost pass_cost(const Pass *pass);

// What a GPU that is already started would save on a pass, against `workers` cores. It is 0 where
// the transfers cost more than that.
double gpu_seconds_saved(const Pass *pass, int workers);

// What opening a GPU, compiling for it and closing it again take.
#define GPU_START_SECONDS 1.5
