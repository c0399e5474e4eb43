#include "effect/matrix.h"

#include <math.h>

Matrix matrix_translation(double x, double y) {
    return (Matrix){{{1, 0, x}, {0, 1, y}, {0, 0, 1}}};
}

Matrix matrix_scaling(double x, double y) {
    return (Matrix){{{x, 0, 0}, {0, y, 0}, {0, 0, 1}}};
}

Matrix matrix_rotation(double degrees) {
    double angle = fmod(degrees, 360) * M_PI / 180;
    double cosine = cos(angle);
    double sine = sin(angle);
    if (fmod(degrees, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    return (Matrix){{{cosine, -sine, 0}, {sine, cosine, 0}, {0, 0, 1}}};
}

Matrix matrix_then(Matrix first, Matrix second) {
    Matrix product = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            for (int k = 0; k < 3; k++)
                product.rows[row][column] += second.rows[row][k] * first.rows[k][column];
    return product;
}

Matrix matrix_about_middle(Matrix matrix, const double from[2], const double to[2]) {
    return matrix_then(matrix_then(matrix_translation(-from[0] / 2, -from[1] / 2), matrix),
                       matrix_translation(to[0] / 2, to[1] / 2));
}

void matrix_grow(const Matrix *matrix, double size[2]) {
    double width = size[0];
    double height = size[1];
    for (int i = 0; i < 2; i++)
        size[i] = fabs(matrix->rows[i][0]) * width + fabs(matrix->rows[i][1]) * height;
}

bool matrix_invert(const Matrix *matrix, Matrix *inverse) {
    const double(*m)[3] = matrix->rows;
    double determinant = 0;
    double magnitude = 0;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            double plus = m[(row + 1) % 3][(column + 1) % 3] * m[(row + 2) % 3][(column + 2) % 3];
            double minus = m[(row + 1) % 3][(column + 2) % 3] * m[(row + 2) % 3][(column + 1) % 3];
            inverse->rows[column][row] = plus - minus;
            determinant += row == 0 ? m[0][column] * (plus - minus) : 0;
            magnitude += row == 0 ? fabs(m[0][column]) * (fabs(plus) + fabs(minus)) : 0;
        }
    }
    // Decimal numbers that cancel exactly leave a small remainder in binary.
    if (!(fabs(determinant) > magnitude * 1e-12) || !isnormal(determinant))
        return false;
    for (int i = 0; i < 9; i++)
        inverse->rows[i / 3][i % 3] /= determinant;
    return true;
}

bool matrix_is_affine(const Matrix *matrix) {
    return matrix->rows[2][0] == 0 && matrix->rows[2][1] == 0;
}

double matrix_apply(const Matrix *matrix, double point[2]) {
    double image[3];
    for (int i = 0; i < 3; i++)
        image[i] =
            matrix->rows[i][0] * point[0] + matrix->rows[i][1] * point[1] + matrix->rows[i][2];
    point[0] = image[0] / image[2];
    point[1] = image[1] / image[2];
    return image[2];
}
