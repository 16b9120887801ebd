/* Indexed triangle meshes. Attributes 0 to 3 are position, normal, texture coordinates and tangent. */
#pragma once

#include "kit/client.h"

typedef struct Vertex {
    Vector position, normal;
    float u, v;
    Vector tangent;
} Vertex;

typedef struct Geometry {
    Vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} Geometry;

/* Empty, with this much room. */
Geometry geometry_allocate(int vertices, int quads);
/* The corners run anticlockwise. */
void geometry_add_quad(Geometry *geometry, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

/* A surface over u and v from 0 to 1. Seen from the front, v runs up when u runs right. */
typedef Vector Shape(float u, float v);
/* These reach about 1 from the origin. The plane faces up. */
Shape shape_sphere, shape_torus, shape_rounded_box, shape_plane;
/* A point on a tube around a trefoil knot, which lies in the xy plane. */
Vector trefoil(float u, float v, float thickness);

/* Two triangles for each cell of a grid. */
Geometry geometry_of_shape(Shape *shape, int columns, int rows);
/* Twelve triangles, from -1 to 1. */
Geometry geometry_of_cube(void);

enum { MESH_ATTRIBUTES = 4 };

typedef struct Mesh {
    GLuint array;
    GLsizei index_count;
} Mesh;

/* Frees the geometry, and leaves the mesh's vertex array bound. */
Mesh mesh_upload(Geometry geometry);
void mesh_draw(Mesh mesh);
