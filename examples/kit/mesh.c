#include "kit/mesh.h"

#include <stdlib.h>

Vector shape_sphere(float u, float v)
{
    return orbit(TAU * u, sinf(TAU / 2 * v), -cosf(TAU / 2 * v));
}

Vector shape_torus(float u, float v)
{
    return orbit(TAU * u, 0.75F + 0.35F * cosf(TAU * v), 0.35F * sinf(TAU * v));
}

Vector shape_rounded_box(float u, float v)
{
    Vector point = shape_sphere(u, v);
    return scale(point, 0.8F / powf(powf(point.x, 8) + powf(point.y, 8) + powf(point.z, 8), 1.0F / 8));
}

Vector shape_plane(float u, float v)
{
    return vector(2 * u - 1, 0, 1 - 2 * v);
}

Vector trefoil(float u, float v, float thickness)
{
    float around = 2 * TAU * u, through = 3 * TAU * u;
    Vector outward = vector(cosf(around), sinf(around), 0), forward = vector(-outward.y, outward.x, 0);
    Vector normal = add(scale(outward, cosf(through)), vector(0, 0, sinf(through)));
    Vector across = add(scale(outward, -sinf(through)), vector(0, 0, cosf(through)));
    Vector centre = add(scale(outward, 0.66F), scale(normal, 0.3F));
    Vector tangent = normalise(add(scale(forward, 2 * dot(centre, outward)), scale(across, 3 * 0.3F)));
    Vector offset = add(scale(normal, cosf(TAU * v)), scale(cross(normal, tangent), sinf(TAU * v)));
    return add(centre, scale(offset, thickness));
}

static Vertex vertex_of_shape(Shape *shape, float u, float v, float step_u, float step_v)
{
    /* At a pole the slope along u vanishes, so slopes are taken just inside the edge. */
    float inner = fminf(fmaxf(v, step_v), 1 - step_v);
    Vector along_u = normalise(subtract(shape(u + step_u, inner), shape(u - step_u, inner)));
    Vector along_v = subtract(shape(u, inner + step_v), shape(u, inner - step_v));
    return (Vertex){shape(u, v), normalise(cross(along_u, along_v)), u, v, along_u};
}

Geometry geometry_allocate(int vertices, int quads)
{
    return (Geometry){allocate((size_t)vertices, sizeof(Vertex)),
                      allocate(6 * (size_t)quads, sizeof(uint32_t))};
}

void geometry_add_quad(Geometry *geometry, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t corners[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < COUNT(corners); i++)
        geometry->indices[geometry->index_count++] = corners[i];
}

/* `corner` is the lower left vertex, and the upper left one comes `stride` later. */
static void add_cell(Geometry *geometry, int corner, int stride)
{
    geometry_add_quad(geometry, corner, corner + 1, corner + stride + 1, corner + stride);
}

Geometry geometry_of_shape(Shape *shape, int columns, int rows)
{
    Geometry geometry = geometry_allocate((columns + 1) * (rows + 1), columns * rows);
    float cell_u = 1 / (float)columns, cell_v = 1 / (float)rows;
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            if (row < rows && column < columns)
                add_cell(&geometry, (int)geometry.vertex_count, columns + 1);
            geometry.vertices[geometry.vertex_count++] =
                vertex_of_shape(shape, (float)column * cell_u, (float)row * cell_v, cell_u / 4, cell_v / 4);
        }
    }
    return geometry;
}

Geometry geometry_of_cube(void)
{
    static const Vector axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Geometry geometry = geometry_allocate(24, 6);
    for (int face = 0; face < 6; face++) {
        Vector normal = scale(axes[face % 3], face < 3 ? 1 : -1);
        Vector right = axes[(face + 1) % 3], up = cross(normal, right);
        add_cell(&geometry, 4 * face, 2);
        for (int corner = 0; corner < 4; corner++) {
            float u = (float)(corner & 1), v = (float)(corner >> 1);
            Vector position = add(normal, add(scale(right, 2 * u - 1), scale(up, 2 * v - 1)));
            geometry.vertices[geometry.vertex_count++] = (Vertex){position, normal, u, v, right};
        }
    }
    return geometry;
}

Mesh mesh_upload(Geometry geometry)
{
    Mesh mesh = {make_vertex_array(), (GLsizei)geometry.index_count};
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, geometry.indices, geometry.index_count * sizeof(uint32_t));
    make_buffer(GL_ARRAY_BUFFER, geometry.vertices, geometry.vertex_count * sizeof(Vertex));
    set_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position));
    set_attribute(1, 3, sizeof(Vertex), offsetof(Vertex, normal));
    set_attribute(2, 2, sizeof(Vertex), offsetof(Vertex, u));
    set_attribute(3, 3, sizeof(Vertex), offsetof(Vertex, tangent));
    free(geometry.vertices);
    free(geometry.indices);
    return mesh;
}

void mesh_draw(Mesh mesh)
{
    glBindVertexArray(mesh.array);
    glDrawElements(GL_TRIANGLES, mesh.index_count, GL_UNSIGNED_INT, NULL);
}
