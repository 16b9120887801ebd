#include "kernel/topology.h"

static const struct {
    uint8_t corners;
    uint8_t step; /* vertices from one primitive to the next */
    PrimitiveClass class;
    Topology list;
} topologies[TOPOLOGY_COUNT] = {
    [TOPOLOGY_POINTS] = {1, 1, CLASS_POINT, TOPOLOGY_POINTS},
    [TOPOLOGY_LINES] = {2, 2, CLASS_LINE, TOPOLOGY_LINES},
    [TOPOLOGY_LINE_LOOP] = {2, 1, CLASS_LINE, TOPOLOGY_LINES},
    [TOPOLOGY_LINE_STRIP] = {2, 1, CLASS_LINE, TOPOLOGY_LINES},
    [TOPOLOGY_TRIANGLES] = {3, 3, CLASS_TRIANGLE, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_TRIANGLE_STRIP] = {3, 1, CLASS_TRIANGLE, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_TRIANGLE_FAN] = {3, 1, CLASS_TRIANGLE, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_LINES_ADJACENCY] = {4, 4, CLASS_LINE, TOPOLOGY_LINES_ADJACENCY},
    [TOPOLOGY_LINE_STRIP_ADJACENCY] = {4, 1, CLASS_LINE, TOPOLOGY_LINES_ADJACENCY},
    [TOPOLOGY_TRIANGLES_ADJACENCY] = {6, 6, CLASS_TRIANGLE, TOPOLOGY_TRIANGLES_ADJACENCY},
    [TOPOLOGY_TRIANGLE_STRIP_ADJACENCY] = {6, 2, CLASS_TRIANGLE, TOPOLOGY_TRIANGLES_ADJACENCY},
    [TOPOLOGY_QUADS] = {3, 4, CLASS_TRIANGLE, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_QUAD_STRIP] = {3, 2, CLASS_TRIANGLE, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_POLYGON] = {3, 1, CLASS_TRIANGLE, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_PATCHES] = {1, 1, CLASS_POINT, TOPOLOGY_PATCHES},
};

unsigned topology_corners(Topology topology)
{
    return topologies[topology].corners;
}

PrimitiveClass topology_class(Topology topology)
{
    return topologies[topology].class;
}

Topology topology_as_list(Topology topology)
{
    return topologies[topology].list;
}

static bool has_quads(Topology topology)
{
    return topology == TOPOLOGY_QUADS || topology == TOPOLOGY_QUAD_STRIP;
}

uint32_t topology_primitives(Topology topology, uint32_t vertices)
{
    unsigned corners = topologies[topology].corners + has_quads(topology);
    if (vertices < corners)
        return 0;
    uint32_t count = (vertices - corners) / topologies[topology].step + 1;
    return has_quads(topology) ? 2 * count : count + (topology == TOPOLOGY_LINE_LOOP);
}

bool topology_has_tags(Topology topology)
{
    return has_quads(topology) || topology == TOPOLOGY_POLYGON ||
           (topology_class(topology) == CLASS_LINE && topologies[topology].step == 1);
}

uint32_t topology_tag(Topology topology, uint32_t index, uint32_t count)
{
    if (has_quads(topology))
        return (index / 2 & TAG_ID) | (index % 2 ? TAG_CONTINUES : TAG_UNFINISHED);
    if (topology == TOPOLOGY_POLYGON)
        return (index ? TAG_CONTINUES : 0) | (index + 1 < count ? TAG_UNFINISHED : 0);
    return (index & TAG_ID) | (index ? TAG_CONTINUES : 0);
}

static void assemble_quad(Topology topology, bool first_provokes, uint32_t i, uint32_t *corners)
{
    /* By strip, convention and half. */
    static const uint8_t offsets[2][2][2][3] = {
        {{{0, 1, 3}, {1, 2, 3}}, {{0, 1, 2}, {0, 2, 3}}},
        {{{2, 0, 3}, {0, 1, 3}}, {{0, 1, 3}, {0, 3, 2}}},
    };
    for (unsigned k = 0; k < 3; k++)
        corners[k] = i / 2 * topologies[topology].step +
                     offsets[topology == TOPOLOGY_QUAD_STRIP][first_provokes][i % 2][k];
}

static void assemble_fan(bool hub_is_last, uint32_t i, uint32_t *corners)
{
    corners[hub_is_last ? 2 : 0] = 0;
    corners[hub_is_last ? 0 : 1] = i + 1;
    corners[hub_is_last ? 1 : 2] = i + 2;
}

static void assemble_strip(bool first_provokes, uint32_t i, uint32_t *corners)
{
    uint32_t odd = i % 2;
    corners[0] = i + (first_provokes ? 0 : odd);
    corners[1] = i + 1 + (first_provokes ? odd : -odd);
    corners[2] = i + 2 - (first_provokes ? odd : 0);
}

/* OpenGL 4.6, table 10.1. */
static void assemble_adjacency_strip(bool first_provokes, uint32_t i, bool is_last, uint32_t *corners)
{
    uint32_t base = 2 * i, before = i ? base - 2 : 1, after = base + (is_last ? 5 : 6);
    uint32_t even[] = {base, before, base + 2, after, base + 4, base + 3};
    uint32_t odd[] = {base + 2, before, base, base + 3, base + 4, after};
    for (unsigned k = 0; k < MAX_CORNERS; k++)
        corners[k] = i % 2 ? odd[(k + (first_provokes ? 2 : 0)) % MAX_CORNERS] : even[k];
}

void topology_assemble(Topology topology, bool first_provokes, uint32_t vertices, uint32_t first,
                       uint32_t count, uint32_t *corners)
{
    unsigned size = topologies[topology].corners, step = topologies[topology].step;
    uint32_t last = topology_primitives(topology, vertices) - 1;
    for (uint32_t i = first; i < first + count; i++, corners += size) {
        if (topology == TOPOLOGY_TRIANGLE_STRIP) {
            assemble_strip(first_provokes, i, corners);
        } else if (topology == TOPOLOGY_TRIANGLE_FAN || topology == TOPOLOGY_POLYGON) {
            assemble_fan(first_provokes != (topology == TOPOLOGY_POLYGON), i, corners);
        } else if (has_quads(topology)) {
            assemble_quad(topology, first_provokes, i, corners);
        } else if (topology == TOPOLOGY_TRIANGLE_STRIP_ADJACENCY) {
            assemble_adjacency_strip(first_provokes, i, i == last, corners);
        } else {
            for (unsigned k = 0; k < size; k++)
                corners[k] = i * step + k;
            if (topology == TOPOLOGY_LINE_LOOP && i == last)
                corners[1] = 0;
        }
    }
}
