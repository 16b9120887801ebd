#include "gl/legacy/matrix.h"

#include <math.h>

const Matrix matrix_identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}, true};

void matrix_transform(const Matrix *matrix, const float vector[4], float result[4])
{
    const float(*m)[4] = matrix->columns;
    float x = vector[0], y = vector[1], z = vector[2], w = vector[3], product[4];
    for (int row = 0; row < 4; row++)
        product[row] = m[0][row] * x + m[1][row] * y + m[2][row] * z + m[3][row] * w;
    memcpy(result, product, sizeof product);
}

Matrix matrix_multiply(const Matrix *a, const Matrix *b)
{
    if (a->is_identity || b->is_identity)
        return a->is_identity ? *b : *a;
    Matrix product = {0};
    for (int column = 0; column < 4; column++)
        matrix_transform(a, b->columns[column], product.columns[column]);
    return product;
}

Matrix matrix_transpose(const Matrix *matrix)
{
    Matrix transpose = {.is_identity = matrix->is_identity};
    for (int i = 0; i < 16; i++)
        transpose.columns[i / 4][i % 4] = matrix->columns[i % 4][i / 4];
    return transpose;
}

/* By cofactors, built from the 2 by 2 minors of the left half and of the right half. Doubles keep the
 * determinant of a matrix with very large or small scales in range. */
Matrix matrix_inverse(const Matrix *matrix)
{
    if (matrix->is_identity)
        return *matrix;
    const float(*m)[4] = matrix->columns;
    double minors[2][4][4];
    for (int half = 0; half < 2; half++)
        for (int i = 0; i < 4; i++)
            for (int j = i + 1; j < 4; j++)
                minors[half][i][j] =
                    (double)m[2 * half][i] * m[2 * half + 1][j] - (double)m[2 * half][j] * m[2 * half + 1][i];

    double cofactors[4][4], determinant = 0;
    for (int column = 0; column < 4; column++) {
        const float *partner = m[column ^ 1];
        double(*others)[4] = minors[column < 2];
        for (int row = 0; row < 4; row++) {
            int i = row == 0, j = 1 + (row <= 1), k = 2 + (row <= 2); /* the other rows */
            double minor = partner[i] * others[j][k] - partner[j] * others[i][k] + partner[k] * others[i][j];
            cofactors[column][row] = (column + row) % 2 ? -minor : minor;
        }
    }
    for (int row = 0; row < 4; row++)
        determinant += m[0][row] * cofactors[0][row];
    if (determinant == 0)
        return matrix_identity;

    Matrix inverse = {0};
    double scale = 1 / determinant;
    for (int i = 0; i < 16; i++)
        inverse.columns[i / 4][i % 4] = (float)(cofactors[i % 4][i / 4] * scale);
    return inverse;
}

/* The Taylor series of a sine, within a quarter turn of zero. */
double degrees_cosine(double degrees)
{
    double to_right_angle = 90 - fabs(remainder(degrees, 360));
    if (fabs(to_right_angle) == 90)
        return to_right_angle / 90;
    double x = to_right_angle * (M_PI / 180), sum = 1;
    for (int n = 21; n > 1; n -= 2)
        sum = 1 - sum * (x * x * (1.0 / (n * (n - 1))));
    return x * sum;
}
