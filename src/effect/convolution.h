// Prepares the weights for shaders/neighborhood/kernel.glsl.
#pragma once

#include "effect/effect.h"

typedef struct {
    Window window;
    const double *weights; // by rows, from the top left
    double divisor, bias;
    bool keeps_alpha; // even if no weight is negative
} Convolution;

bool convolution_effect(const Convolution *convolution, bool has_alpha, Effect *effect,
                        Error *error);
