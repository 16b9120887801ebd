/* How each topology makes primitives from a sequence of vertices. */
#pragma once

#include "kernel/stage.h"

/* What reaches the rasteriser. The value is one less than its corners. */
typedef enum PrimitiveClass { CLASS_POINT, CLASS_LINE, CLASS_TRIANGLE, CLASS_COUNT } PrimitiveClass;

enum { MAX_CORNERS = 6 };

/* The vertices of one primitive, adjacent ones included. To all these functions, a patch has one vertex. */
unsigned topology_corners(Topology topology);
PrimitiveClass topology_class(Topology topology);
/* The topology that lists the same primitives one by one. */
Topology topology_as_list(Topology topology);
uint32_t topology_primitives(Topology topology, uint32_t vertices);

/* Writes the corners of `count` primitives from `first` on, as positions in a sequence of `vertices`. They
 * keep the primitive's winding, and begin or end with its provoking vertex if they have no adjacency. */
void topology_assemble(Topology topology, bool first_provokes, uint32_t vertices, uint32_t first,
                       uint32_t count, uint32_t *corners);

/* A primitive's tag is its ID, which counts a quad or a polygon once, and these flags. */
enum {
    TAG_ID = (1 << 28) - 1,
    TAG_CONTINUES = 1 << 28,  /* the strip of lines, or the polygon, of the one before */
    TAG_UNFINISHED = 1 << 29, /* the next triangle belongs to the same polygon */
};

/* False if every tag is just the primitive's index. */
bool topology_has_tags(Topology topology);
/* The tag of a primitive among `count`. The triangles of a polygon are a fan around its provoking vertex. */
uint32_t topology_tag(Topology topology, uint32_t index, uint32_t count);
