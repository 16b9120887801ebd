/* Vectors, and matrices in OpenGL's column order. */
#pragma once

#include <math.h>

#define TAU 6.2831853F

typedef struct Vector {
    float x, y, z;
} Vector;

typedef struct Matrix {
    float m[16];
} Matrix;

static inline Vector vector(float x, float y, float z)
{
    return (Vector){x, y, z};
}

static inline Vector add(Vector a, Vector b)
{
    return vector(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vector subtract(Vector a, Vector b)
{
    return vector(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vector scale(Vector a, float factor)
{
    return vector(a.x * factor, a.y * factor, a.z * factor);
}

static inline Vector mix(Vector a, Vector b, float weight)
{
    return add(a, scale(subtract(b, a), weight));
}

static inline float dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector cross(Vector a, Vector b)
{
    return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline Vector normalise(Vector a)
{
    return scale(a, 1 / sqrtf(dot(a, a)));
}

static inline float saturate(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

Matrix multiply(Matrix a, Matrix b);
/* Takes the unit axes and the origin to these. */
Matrix from_axes(Vector x, Vector y, Vector z, Vector origin);
/* Scales, then turns about a unit axis, then moves. */
Matrix placement(Vector position, Vector axis, float angle, float size);
/* A view of `centre` with y up, through a lens of this vertical angle. */
Matrix perspective_view(Vector eye, Vector centre, float angle, float aspect, float near, float far);
/* A parallel view, from a unit direction, of a ball around the origin. */
Matrix parallel_view(Vector direction, float radius);
/* A point that circles the y axis. */
Vector orbit(float angle, float radius, float height);
