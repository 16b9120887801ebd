#include "kit/noise.h"

/* From 0 up to 1. */
static float hash(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return (float)((bits ^ bits >> 16) >> 8) / (1 << 24);
}

float random_between(float low, float high)
{
    static uint32_t count;
    return low + (high - low) * hash(++count);
}

Vector random_point(void)
{
    float x = random_between(-1, 1), y = random_between(-1, 1);
    return vector(x, y, random_between(-1, 1));
}

Vector random_colour(void)
{
    float hue = random_between(0, TAU);
    return add(vector(0.55F, 0.5F, 0.5F), scale(vector(cosf(hue), cosf(hue - 2.1F), cosf(hue + 2.1F)), 0.4F));
}

static float octave(Vector point, int cells)
{
    const float coordinates[] = {point.x, point.y, point.z};
    uint32_t corners[3][2];
    float weights[3][2];
    for (int axis = 0; axis < 3; axis++) {
        float position = (coordinates[axis] - floorf(coordinates[axis])) * (float)cells;
        float fraction = position - floorf(position);
        corners[axis][0] = (uint32_t)((int)position % cells);
        corners[axis][1] = (uint32_t)(((int)position + 1) % cells);
        weights[axis][1] = fraction * fraction * (3 - 2 * fraction);
        weights[axis][0] = 1 - weights[axis][1];
    }
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        uint32_t index = corners[0][x] | corners[1][y] << 10 | corners[2][z] << 20;
        sum += weights[0][x] * weights[1][y] * weights[2][z] * hash(index + (uint32_t)cells * 0x9E3779B9U);
    }
    return sum;
}

float noise(Vector point, int cells, int octaves)
{
    float sum = 0, total = 0;
    for (int i = 0; i < octaves; i++) {
        float weight = 1 / (float)(1 << i);
        sum += weight * octave(point, cells << i);
        total += weight;
    }
    return sum / total;
}

void put_texel(uint8_t *texel, Vector colour, float alpha)
{
    const float channels[] = {colour.x, colour.y, colour.z, alpha};
    for (int i = 0; i < 4; i++)
        texel[i] = (uint8_t)lrintf(255 * saturate(channels[i]));
}
