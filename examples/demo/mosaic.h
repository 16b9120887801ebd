/* Laying glass tiles over surfaces. */
#pragma once

#include "kit/mesh.h"

typedef struct Material {
    Vector colour; /* linear */
    float metalness, roughness;
} Material;

/* One instance of a mesh. */
typedef struct Piece {
    Matrix model;
    Material material;
    float grain[2]; /* where it is cut from the texture */
} Piece;

typedef struct Mosaic {
    Piece *tiles;
    size_t count, capacity;
} Mosaic;

/* The glass for the tile at a point of a shape. */
typedef Material Pattern(float u, float v);

/* Covers a shape that is closed along u with rows of tiles, each about as wide as it is high. */
void mosaic_cover(Mosaic *mosaic, Shape *shape, int rows, Pattern *pattern);

/* A bevelled tile from -1 to 1 in x and y, with its face at z = 1. */
Geometry geometry_of_tile(void);
