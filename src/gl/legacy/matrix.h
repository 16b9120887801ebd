/* The 4 by 4 matrices of the fixed-function transforms. */
#pragma once

#include "base/macros.h"

typedef struct Matrix {
    float columns[4][4];
    bool is_identity; /* known to be; for a texture matrix this is part of the key */
} Matrix;

extern const Matrix matrix_identity;

Matrix matrix_multiply(const Matrix *a, const Matrix *b);
/* A singular matrix gives the identity. */
Matrix matrix_inverse(const Matrix *matrix);
Matrix matrix_transpose(const Matrix *matrix);
/* The matrix times a column. `result` may be `vector`. */
void matrix_transform(const Matrix *matrix, const float vector[4], float result[4]);

/* The same on every machine, unlike libm's, and exact at multiples of 90. */
double degrees_cosine(double degrees);
