#include "kit/matrix.h"

Matrix multiply(Matrix a, Matrix b)
{
    Matrix product = {0};
    for (int column = 0; column < 4; column++)
        for (int i = 0; i < 4; i++)
            for (int row = 0; row < 4; row++)
                product.m[4 * column + row] += a.m[4 * i + row] * b.m[4 * column + i];
    return product;
}

Matrix from_axes(Vector x, Vector y, Vector z, Vector origin)
{
    return (Matrix){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

static Vector turn(Vector point, Vector axis, float cosine, float sine)
{
    Vector along = scale(axis, dot(axis, point) * (1 - cosine));
    return add(along, add(scale(point, cosine), scale(cross(axis, point), sine)));
}

Matrix placement(Vector position, Vector axis, float angle, float size)
{
    float cosine = cosf(angle), sine = sinf(angle);
    return from_axes(turn(vector(size, 0, 0), axis, cosine, sine),
                     turn(vector(0, size, 0), axis, cosine, sine),
                     turn(vector(0, 0, size), axis, cosine, sine), position);
}

static Matrix look_at(Vector eye, Vector centre)
{
    Vector z = normalise(subtract(eye, centre));
    Vector x = normalise(cross(vector(0, 1, 0), z));
    Vector y = cross(z, x);
    return from_axes(vector(x.x, y.x, z.x), vector(x.y, y.y, z.y), vector(x.z, y.z, z.z),
                     vector(-dot(x, eye), -dot(y, eye), -dot(z, eye)));
}

Matrix perspective_view(Vector eye, Vector centre, float angle, float aspect, float near, float far)
{
    float zoom = 1 / tanf(angle / 2);
    Matrix lens = {{
        [0] = zoom / aspect,
        [5] = zoom,
        [10] = (far + near) / (near - far),
        [11] = -1,
        [14] = 2 * far * near / (near - far),
    }};
    return multiply(lens, look_at(eye, centre));
}

Matrix parallel_view(Vector direction, float radius)
{
    Matrix lens = {{[0] = 1 / radius, [5] = 1 / radius, [10] = -1 / radius, [15] = 1}};
    return multiply(lens, look_at(vector(0, 0, 0), scale(direction, -1)));
}

Vector orbit(float angle, float radius, float height)
{
    return vector(radius * sinf(angle), height, radius * cosf(angle));
}
