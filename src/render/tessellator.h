/* Divides a patch's domain into primitives (OpenGL 4.6, section 11.2.2). */
#pragma once

#include "kernel/stage.h"

enum {
    PATCH_MOST_VERTICES = (MAX_TESSELLATION_LEVEL + 1) * (MAX_TESSELLATION_LEVEL + 1),
    PATCH_MOST_PRIMITIVES = 2 * MAX_TESSELLATION_LEVEL * MAX_TESSELLATION_LEVEL,
};

/* Each array is filled out to a whole vector, with values that are valid. */
typedef struct Tessellated {
    uint32_t vertex_count, primitive_count;
    float u[PATCH_MOST_VERTICES + IR_LANES], v[PATCH_MOST_VERTICES + IR_LANES];
    uint32_t corners[3 * (PATCH_MOST_PRIMITIVES + IR_LANES)];
} Tessellated;

/* The list that a mode makes. */
Topology tessellation_topology(const Tessellation *mode);

void tessellate(const Tessellation *mode, const float levels[PATCH_USER], Tessellated *result);
