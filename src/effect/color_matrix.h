// Linear colour steps, which multiply into one matrix.
#pragma once

#include "effect/effect.h"

typedef struct {
    double rows[3][4]; // for red, green and blue; the fourth column is added
} ColorMatrix;

extern const ColorMatrix color_matrix_identity;

// The same for every channel.
ColorMatrix color_matrix_of_line(double slope, double intercept);

ColorMatrix color_matrix_then(const ColorMatrix *first, const ColorMatrix *second);
bool color_matrix_keeps_gray(const ColorMatrix *matrix);

// What the matrix is applied to, and how closely the result is looked at.
typedef struct {
    double input_range; // as in Effect
    bool gray_input;
    int output_depth;
} MatrixUse;

// An ERROR_USAGE if the matrix amplifies beyond what fixed point can hold.
bool color_matrix_effect(const ColorMatrix *matrix, MatrixUse use, Effect *effect, Error *error);
