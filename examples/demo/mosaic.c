#include "mosaic.h"

#include <err.h>
#include <stdlib.h>

#include "kit/noise.h"

static float distance(Vector a, Vector b)
{
    return sqrtf(dot(subtract(a, b), subtract(a, b)));
}

static int tiles_in_row(Shape *shape, float v, float height)
{
    enum { STEPS = 32 };
    float columns = 0;
    for (int i = 0; i < STEPS; i++) {
        float u = (float)i / STEPS;
        columns += distance(shape(u, v), shape(u + 1.0F / STEPS, v)) /
                   distance(shape(u, v - height / 2), shape(u, v + height / 2));
    }
    return (int)lrintf(columns);
}

/* Tiles are cut and set by hand, so no two are quite the same size, tilt or shade. */
static Piece set_tile(Shape *shape, float u, float v, float width, float height, Material material)
{
    Vector x = scale(subtract(shape(u + width / 2, v), shape(u - width / 2, v)), 0.5F);
    Vector y = scale(subtract(shape(u, v + height / 2), shape(u, v - height / 2)), 0.5F);
    Vector normal = normalise(cross(x, y));
    float size = sqrtf(fminf(dot(x, x), dot(y, y)));
    x = add(scale(x, random_between(0.86F, 0.94F)), scale(random_point(), 0.045F * size));
    y = add(scale(y, random_between(0.86F, 0.94F)), scale(random_point(), 0.045F * size));
    Vector z = scale(normal, size * random_between(0.3F, 0.42F));

    material.colour = scale(material.colour, random_between(0.65F, 1.1F));
    Vector grain = random_point();
    return (Piece){from_axes(x, y, z, shape(u, v)), material, {grain.x, grain.y}};
}

static void add_tile(Mosaic *mosaic, Piece tile)
{
    if (mosaic->count == mosaic->capacity) {
        mosaic->capacity = 2 * mosaic->capacity + 1;
        mosaic->tiles = reallocarray(mosaic->tiles, mosaic->capacity, sizeof tile);
        if (!mosaic->tiles)
            err(EXIT_FAILURE, NULL);
    }
    mosaic->tiles[mosaic->count++] = tile;
}

void mosaic_cover(Mosaic *mosaic, Shape *shape, int rows, Pattern *pattern)
{
    float height = 1 / (float)rows;
    for (int row = 0; row < rows; row++) {
        float v = ((float)row + 0.5F) * height;
        int columns = tiles_in_row(shape, v, height);
        float width = 1 / (float)columns;
        for (int column = 0; column < columns; column++) {
            float u = ((float)column + (row % 2 ? 0.5F : 0)) * width;
            add_tile(mosaic, set_tile(shape, u, v, width, height, pattern(u, v)));
        }
    }
}

Geometry geometry_of_tile(void)
{
    /* From the foot to the edge of the face. */
    static const struct {
        float reach, height, lean;
    } rings[] = {{1, -0.5F, 1}, {0.97F, 0.7F, 0.6F}, {0.82F, 1, 0.02F}};
    static const float corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

    Geometry tile = geometry_allocate(4 * COUNT(rings), 4 * COUNT(rings) - 3);
    for (uint32_t ring = 0; ring < COUNT(rings); ring++) {
        for (uint32_t corner = 0; corner < 4; corner++) {
            Vector outward = vector(corners[corner][0], corners[corner][1], 0);
            Vector position = add(scale(outward, rings[ring].reach), vector(0, 0, rings[ring].height));
            Vector normal = mix(vector(0, 0, 1), outward, rings[ring].lean);
            tile.vertices[tile.vertex_count++] = (Vertex){
                position, normalise(normal), position.x / 16, position.y / 16, vector(1, 0, 0),
            };
            uint32_t here = 4 * ring + corner, next = 4 * ring + (corner + 1) % 4;
            if (ring > 0)
                geometry_add_quad(&tile, here - 4, next - 4, next, here);
        }
    }
    uint32_t face = (uint32_t)tile.vertex_count - 4;
    geometry_add_quad(&tile, face, face + 1, face + 2, face + 3);
    return tile;
}
