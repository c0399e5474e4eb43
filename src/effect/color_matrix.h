// Linear colour steps, which multiply into one matrix.
#pragma once

#include "effect/effect.h"

typedef struct {
    double rows[3][4]; // for red, green and blue; the fourth column is added
} ColorMatrix;

extern const ColorMatrix color_matrix_identity;

// Returns a matrix that treats every channel alike.
ColorMatrix color_matrix_of_line(double slope, double intercept);

ColorMatrix color_matrix_then(const ColorMatrix *first, const ColorMatrix *second);
bool color_matrix_keeps_gray(const ColorMatrix *matrix);

// The image that a matrix is applied to, and the precision that its result needs.
typedef struct {
    double input_range; // as in Effect
    bool gray_input;
    int output_depth;
} MatrixUse;

// Fills in the effect. It is an ERROR_USAGE if the matrix amplifies beyond what fixed point can
// hold.
bool color_matrix_effect(const ColorMatrix *matrix, MatrixUse use, Effect *effect, Error *error);
