#include "still_life.h"

#include <stdlib.h>

#include "kit/noise.h"
#include "mosaic.h"

#define FLOOR_RADIUS 9.0F
enum { FLOOR_ROWS = 60, KNOT_ROWS = 168 };

static const Material gold = {{1, 0.66F, 0.22F}, 1, 0.3F};
static const Material mortar = {{0.05F, 0.042F, 0.035F}, 0, 0.9F};
static const Vector midnight = {0.004F, 0.012F, 0.09F}, lapis = {0.008F, 0.07F, 0.42F},
                    turquoise = {0.015F, 0.45F, 0.5F}, ivory = {0.8F, 0.74F, 0.6F},
                    amber = {0.9F, 0.3F, 0.015F}, ruby = {0.5F, 0.012F, 0.015F};

static struct Batch {
    Mesh mesh;
    GLsizei count;
} batches[4];

static Material glass(Vector colour)
{
    return (Material){colour, 0, 0.14F};
}

/* Runs through the colours as `position` goes from 0 to 1, with the scatter of a mosaicist's shading. */
static Material graded_glass(const Vector *colours, int count, float position)
{
    float place = saturate(position + random_between(-0.07F, 0.07F)) * ((float)count - 1.001F);
    return glass(mix(colours[(int)place], colours[(int)place + 1], place - floorf(place)));
}

static Vector shape_floor(float u, float v)
{
    return orbit(-TAU * u, FLOOR_RADIUS * v, 0);
}

static Material sun_pattern(float u, float v)
{
    int row = (int)(v * FLOOR_ROWS);
    if (row == 8 || row == 22 || row == 25)
        return gold;
    if (row < 8)
        return graded_glass((Vector[]){ivory, amber, ruby}, 3, (float)row / 13);
    if (row < 22) {
        float out = (float)(row - 9) / 13, across = 2 * fabsf(fmodf(12 * u + 0.5F * out * out, 1) - 0.5F);
        if (across < 0.95F - 0.85F * out)
            return graded_glass((Vector[]){ivory, amber, ruby}, 3, 0.2F + out * 0.6F + 0.3F * across);
        return graded_glass((Vector[]){midnight, lapis, turquoise}, 3, 0.15F + out * 0.7F);
    }
    if (row < 25)
        return glass(fmodf(40 * u + 0.5F * (float)row, 1) < 0.5F ? ivory : midnight);
    float swell = fmodf((float)row / 9 + 0.3F * sinf(14 * TAU * u), 1);
    if (random_between(0, 1) < 0.025F)
        return gold;
    return graded_glass((Vector[]){midnight, lapis, lapis, turquoise, ivory}, 5, 0.9F * swell);
}

/* It stands on two of its loops. Rows of tiles run round the tube. */
static Vector shape_knot(float u, float v)
{
    Vector point = scale(trefoil(v, -u, 0.17F), 1.35F);
    return vector(point.y, point.x + 1.27F, -point.z);
}

static Material knot_pattern(float u, float v)
{
    float spiral = fmodf(u + 14 * v, 1);
    if (spiral < 0.3F)
        return gold;
    return graded_glass((Vector[]){ivory, turquoise, turquoise, lapis}, 4, (spiral - 0.3F) / 0.7F);
}

static struct Batch make_batch(Geometry geometry, const Piece *pieces, size_t count)
{
    static const struct {
        int components;
        size_t offset;
    } attributes[] = {
        {4, offsetof(Piece, model.m[0])},      {4, offsetof(Piece, model.m[4])},
        {4, offsetof(Piece, model.m[8])},      {4, offsetof(Piece, model.m[12])},
        {3, offsetof(Piece, material.colour)}, {2, offsetof(Piece, material.metalness)},
        {2, offsetof(Piece, grain)},
    };
    struct Batch batch = {mesh_upload(geometry), (GLsizei)count};
    make_buffer(GL_ARRAY_BUFFER, pieces, count * sizeof *pieces);
    for (GLuint i = 0; i < COUNT(attributes); i++) {
        set_attribute(MESH_ATTRIBUTES + i, attributes[i].components, sizeof *pieces, attributes[i].offset);
        glVertexAttribDivisor(MESH_ATTRIBUTES + i, 1);
    }
    return batch;
}

static Piece bead(float x, float z, float radius, Material material)
{
    material.roughness = 0.08F;
    return (Piece){placement(vector(x, radius + 0.02F, z), vector(0, 1, 0), x, radius), material};
}

void still_life_build(void)
{
    Mosaic mosaic = {0};
    mosaic_cover(&mosaic, shape_knot, KNOT_ROWS, knot_pattern);
    mosaic_cover(&mosaic, shape_floor, FLOOR_ROWS, sun_pattern);
    const Piece beads[] = {
        bead(2.6F, 0.75F, 0.4F, glass(ruby)),  bead(1.6F, 1.2F, 0.2F, glass(ivory)),
        bead(-2.4F, 1.3F, 0.28F, glass(ruby)), bead(-3.3F, -0.7F, 0.44F, glass(ivory)),
        bead(3.5F, -2.3F, 0.3F, glass(amber)),
    };
    const Piece bed = {placement(vector(0, 0, 0), vector(0, 1, 0), 0, 1), mortar};

    batches[0] = make_batch(geometry_of_shape(shape_sphere, 64, 32), beads, COUNT(beads));
    batches[1] = make_batch(geometry_of_tile(), mosaic.tiles, mosaic.count);
    batches[2] = make_batch(geometry_of_shape(shape_knot, 24, KNOT_ROWS), &bed, 1);
    batches[3] = make_batch(geometry_of_shape(shape_floor, 48, 8), &bed, 1);
    free(mosaic.tiles);
}

void still_life_draw(void)
{
    for (size_t i = 0; i < COUNT(batches); i++) {
        glBindVertexArray(batches[i].mesh.array);
        glDrawElementsInstanced(GL_TRIANGLES, batches[i].mesh.index_count, GL_UNSIGNED_INT, NULL,
                                batches[i].count);
    }
}
