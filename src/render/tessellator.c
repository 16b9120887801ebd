/* Triangles and quads are rings of vertices, stitched together one side at a time.
 *
 * Coordinates are whole multiples of a small step, and an edge is divided the same from either end. So
 * 1 - u is exact, and two patches that share an edge and its level get the same vertices on it.
 */
#include "render/tessellator.h"

#include <math.h>

enum { WHOLE = 1 << 20 };

typedef struct Division {
    unsigned segments;
    int32_t places[MAX_TESSELLATION_LEVEL + 1]; /* from 0 to WHOLE */
} Division;

/* The vertices along one side of a ring, counter-clockwise, with both its corners. */
typedef struct Side {
    unsigned segments;
    uint32_t vertices[MAX_TESSELLATION_LEVEL + 1];
} Side;

typedef struct Tessellator {
    const Tessellation *mode;
    Tessellated *result;
} Tessellator;

Topology tessellation_topology(const Tessellation *mode)
{
    return mode->point_mode                  ? TOPOLOGY_POINTS
           : mode->domain == DOMAIN_ISOLINES ? TOPOLOGY_LINES
                                             : TOPOLOGY_TRIANGLES;
}

static Division divide(Spacing spacing, float level)
{
    float least = spacing == SPACING_FRACTIONAL_EVEN ? 2 : 1,
          most = MAX_TESSELLATION_LEVEL - (spacing == SPACING_FRACTIONAL_ODD);
    level = level > least ? MIN(level, most) : least;
    Division division = {(unsigned)ceilf(level)};
    if (spacing == SPACING_EQUAL)
        level = (float)division.segments;
    else
        division.segments += division.segments % 2 != (spacing == SPACING_FRACTIONAL_ODD);

    /* The two shorter segments of a fractional level lie at the middle, or around the one that does. */
    unsigned count = division.segments;
    for (unsigned i = 0; i <= count / 2; i++) {
        double place = i < count / 2 ? i / (double)level : 0.5 - count % 2 * 0.5 / level;
        division.places[i] = (int32_t)(place * WHOLE + 0.5);
        division.places[count - i] = WHOLE - division.places[i];
    }
    return division;
}

/* An inner level of one counts as just over one, unless the whole patch is undivided. */
static Division divide_inner(Spacing spacing, float level)
{
    return divide(spacing, level > 1 ? level : 1 + 0x1p-16F);
}

static uint32_t add_vertex(const Tessellator *tessellator, int32_t u, int32_t v)
{
    Tessellated *result = tessellator->result;
    result->u[result->vertex_count] = (float)u / WHOLE;
    result->v[result->vertex_count] = (float)v / WHOLE;
    return result->vertex_count++;
}

static void add_triangle(const Tessellator *tessellator, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *corners = tessellator->result->corners + 3 * (size_t)tessellator->result->primitive_count++;
    corners[0] = a;
    corners[1] = tessellator->mode->clockwise ? c : b;
    corners[2] = tessellator->mode->clockwise ? b : c;
}

/* Fills the strip between two sides, taking next whichever segment's middle comes first. The inner side is
 * shorter by a segment at each end. */
static void stitch(const Tessellator *tessellator, const Side *outer, const Side *inner)
{
    for (unsigned i = 0, k = 0; i < outer->segments || k < inner->segments;) {
        bool takes_outer =
            k == inner->segments ||
            (i < outer->segments && (2 * i + 1) * (inner->segments + 2) <= (2 * k + 3) * outer->segments);
        add_triangle(tessellator, outer->vertices[i],
                     takes_outer ? outer->vertices[i + 1] : inner->vertices[k + 1], inner->vertices[k]);
        i += takes_outer;
        k += !takes_outer;
    }
}

/* Gives each side, whose other vertices are there, the first of the next as its last. */
static void close_ring(Side *sides, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        sides[i].vertices[sides[i].segments] = sides[(i + 1) % count].vertices[0];
}

/* ---- Triangles ---- */

/* Side 0 runs from (1, 0, 0) to (0, 1, 0), and the others follow. */
static uint32_t add_triangle_vertex(const Tessellator *tessellator, unsigned side, int32_t along,
                                    int32_t inset)
{
    int32_t third = (inset + 1) / 3, coordinates[3];
    coordinates[side] = WHOLE - along - third;
    coordinates[(side + 1) % 3] = along - third;
    coordinates[(side + 2) % 3] = 2 * third;
    return add_vertex(tessellator, coordinates[0], coordinates[1]);
}

static void tessellate_triangle(const Tessellator *tessellator, const float *levels)
{
    Spacing spacing = tessellator->mode->spacing;
    Side outer[3] = {0}, inner[3] = {0};
    bool is_undivided = divide(spacing, levels[PATCH_INNER_LEVELS]).segments == 1;
    for (unsigned side = 0; side < 3; side++) {
        Division edge = divide(spacing, levels[(side + 2) % 3]);
        outer[side].segments = edge.segments;
        for (unsigned i = 0; i < edge.segments; i++)
            outer[side].vertices[i] = add_triangle_vertex(tessellator, side, edge.places[i], 0);
        is_undivided &= edge.segments == 1;
    }
    close_ring(outer, 3);
    if (is_undivided) {
        add_triangle(tessellator, 0, 1, 2);
        return;
    }

    Division division = divide_inner(spacing, levels[PATCH_INNER_LEVELS]);
    for (unsigned ring = 1; 2 * ring <= division.segments; ring++) {
        unsigned segments = division.segments - 2 * ring;
        for (unsigned side = 0; side < 3; side++) {
            inner[side].segments = segments;
            for (unsigned i = 0; i < segments; i++)
                inner[side].vertices[i] =
                    add_triangle_vertex(tessellator, side, division.places[ring + i], division.places[ring]);
        }
        if (!segments)
            inner[0].vertices[0] = inner[1].vertices[0] = inner[2].vertices[0] =
                add_triangle_vertex(tessellator, 0, WHOLE / 2, WHOLE / 2);
        close_ring(inner, 3);
        for (unsigned side = 0; side < 3; side++)
            stitch(tessellator, &outer[side], &inner[side]);
        memcpy(outer, inner, sizeof outer);
    }
    if (outer[0].segments)
        add_triangle(tessellator, outer[0].vertices[0], outer[1].vertices[0], outer[2].vertices[0]);
}

/* ---- Quads ---- */

/* The inside is a grid, whose border is the inner ring. */
static void fill_quad(const Tessellator *tessellator, const float *levels, Side inner[4])
{
    Division across = divide_inner(tessellator->mode->spacing, levels[PATCH_INNER_LEVELS]);
    Division up = divide_inner(tessellator->mode->spacing, levels[PATCH_INNER_LEVELS + 1]);
    uint32_t first = tessellator->result->vertex_count, width = across.segments - 1, height = up.segments - 1;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint32_t vertex = add_vertex(tessellator, across.places[x + 1], up.places[y + 1]);
            if (x && y) {
                add_triangle(tessellator, vertex - width - 1, vertex - width, vertex);
                add_triangle(tessellator, vertex - width - 1, vertex, vertex - 1);
            }
        }
    }
    const uint32_t starts[4] = {0, width - 1, width * height - 1, width * (height - 1)},
                   steps[4] = {1, width, -1U, -width};
    for (unsigned side = 0; side < 4; side++) {
        inner[side].segments = (side % 2 ? height : width) - 1;
        for (unsigned i = 0; i <= inner[side].segments; i++)
            inner[side].vertices[i] = first + starts[side] + i * steps[side];
    }
}

static void tessellate_quad(const Tessellator *tessellator, const float *levels)
{
    Spacing spacing = tessellator->mode->spacing;
    Side outer[4] = {0}, inner[4];
    bool is_undivided = divide(spacing, levels[PATCH_INNER_LEVELS]).segments == 1 &&
                        divide(spacing, levels[PATCH_INNER_LEVELS + 1]).segments == 1;
    /* Side 0 runs along v = 0. */
    for (unsigned side = 0; side < 4; side++) {
        Division edge = divide(spacing, levels[(side + 1) % 4]);
        outer[side].segments = edge.segments;
        for (unsigned i = 0; i < edge.segments; i++) {
            const int32_t along[5] = {0, edge.places[i], WHOLE, WHOLE - edge.places[i], 0};
            outer[side].vertices[i] = add_vertex(tessellator, along[side + 1], along[side]);
        }
        is_undivided &= edge.segments == 1;
    }
    close_ring(outer, 4);
    if (is_undivided) {
        add_triangle(tessellator, 0, 1, 2);
        add_triangle(tessellator, 0, 2, 3);
        return;
    }
    fill_quad(tessellator, levels, inner);
    for (unsigned side = 0; side < 4; side++)
        stitch(tessellator, &outer[side], &inner[side]);
}

/* ---- Isolines ---- */

static void tessellate_isolines(const Tessellator *tessellator, const float *levels)
{
    Tessellated *result = tessellator->result;
    Division lines = divide(SPACING_EQUAL, levels[0]), along = divide(tessellator->mode->spacing, levels[1]);
    for (unsigned line = 0; line < lines.segments; line++) {
        for (unsigned i = 0; i <= along.segments; i++) {
            uint32_t vertex = add_vertex(tessellator, along.places[i], lines.places[line]);
            if (i) {
                result->corners[2 * (size_t)result->primitive_count] = vertex - 1;
                result->corners[2 * (size_t)result->primitive_count++ + 1] = vertex;
            }
        }
    }
}

void tessellate(const Tessellation *mode, const float levels[PATCH_USER], Tessellated *result)
{
    static const struct {
        unsigned outer_levels, corners;
        void (*divide)(const Tessellator *tessellator, const float *levels);
    } domains[] = {
        [DOMAIN_TRIANGLES] = {3, 3, tessellate_triangle},
        [DOMAIN_QUADS] = {4, 3, tessellate_quad},
        [DOMAIN_ISOLINES] = {2, 2, tessellate_isolines},
    };
    result->vertex_count = result->primitive_count = 0;
    for (unsigned i = 0; i < domains[mode->domain].outer_levels; i++)
        if (!(levels[i] > 0))
            return;
    domains[mode->domain].divide(&(Tessellator){mode, result}, levels);

    size_t corners = mode->point_mode ? 1 : domains[mode->domain].corners;
    if (mode->point_mode) {
        result->primitive_count = result->vertex_count;
        for (uint32_t i = 0; i < result->vertex_count; i++)
            result->corners[i] = i;
    }
    memset(result->corners + corners * result->primitive_count, 0, corners * IR_LANES * sizeof(uint32_t));
    memset(result->u + result->vertex_count, 0, IR_LANES * sizeof(float));
    memset(result->v + result->vertex_count, 0, IR_LANES * sizeof(float));
}
