// Transforms of the plane. They take (x, y, 1), where a pixel's middle is at halves.
#pragma once

#include <stdbool.h>

typedef struct {
    double rows[3][3];
} Matrix;

Matrix matrix_translation(double x, double y);
Matrix matrix_scaling(double x, double y);

// Returns a clockwise rotation, which is exact at right angles.
Matrix matrix_rotation(double degrees);

Matrix matrix_then(Matrix first, Matrix second);

// Returns `matrix` applied about the middle of one canvas, which it moves to the middle of another.
Matrix matrix_about_middle(Matrix matrix, const double from[2], const double to[2]);

// Gives the width and height of the bounding box of a canvas after an affine matrix.
void matrix_grow(const Matrix *matrix, double size[2]);

#define SINGULAR_MATRIX "the matrix is singular, so it would flatten the image to a line"

// Returns false if the matrix is singular.
bool matrix_invert(const Matrix *matrix, Matrix *inverse);

bool matrix_is_affine(const Matrix *matrix);

// Returns the homogeneous coordinate that it has divided by; a point in sight has one above 0.
double matrix_apply(const Matrix *matrix, double point[2]);
