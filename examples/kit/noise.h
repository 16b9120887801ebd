/* Randomness that is the same in every run. */
#pragma once

#include <stdint.h>

#include "kit/matrix.h"

float random_between(float low, float high);
/* In the cube from -1 to 1. */
Vector random_point(void);
Vector random_colour(void);

/* Smooth, from 0 to 1, and repeating at 1 along each axis. The first octave has `cells` cells a side. */
float noise(Vector point, int cells, int octaves);

/* Writes a colour and an alpha, each from 0 to 1, as RGBA bytes. */
void put_texel(uint8_t *texel, Vector colour, float alpha);
