/* The vertices of some glBegin and glEnd pairs, in a form that can be drawn with few draws.
 *
 * A vertex holds only the attributes that changed while the mesh was built. The draw takes the others from
 * the current values.
 */
#pragma once

#include "base/array.h"
#include "gl/vertex_array.h"

typedef struct MeshLayout {
    uint64_t attributes;           /* a bit for each that a vertex holds, in this order */
    uint8_t sizes[ALL_ATTRIBUTES]; /* in words */
    uint32_t stride;               /* in words */
} MeshLayout;

/* What one pair gave: some vertices. */
typedef struct MeshPrimitive {
    Topology topology;
    uint32_t first, count;
} MeshPrimitive;

/* Neighbouring primitives that one draw can stand for. */
typedef struct MeshRun {
    uint32_t first_primitive, primitive_count;
    bool is_indexed; /* they are taken apart into lines or triangles */
    uint32_t first_index, index_count;
} MeshRun;

/* A zeroed mesh is empty and ready. */
typedef struct Mesh {
    MeshLayout layout;
    uint32_t vertex_count;
    ARRAY(uint32_t) words;
    ARRAY(MeshPrimitive) primitives;
    ARRAY(MeshRun) runs;
    /* Once it is welded: how many vertices `words` still has, and where each that was given lies there. */
    uint32_t welded_count;
    uint32_t *places;
} Mesh;

/* Those that return a bool give false when memory has run out. `current` has a value for each attribute. */

/* Must come before a current value is set to one of `components` words. */
bool mesh_widen(Mesh *mesh, const AttributeValue *current, unsigned attribute, unsigned components);

/* Whole values are copied, and each overwrites what the one before had to spare. */
static inline size_t mesh_words_needed(const Mesh *mesh)
{
    return (size_t)mesh->words.count + mesh->layout.stride + 4;
}

static inline bool mesh_has_room(const Mesh *mesh)
{
    return mesh_words_needed(mesh) <= mesh->words.capacity;
}

/* Adds a vertex to a mesh that has room for it. */
static inline void mesh_append_vertex(Mesh *mesh, const AttributeValue *current)
{
    uint32_t *to = mesh->words.items + mesh->words.count;
    mesh->words.count += mesh->layout.stride;
    mesh->vertex_count++;
    FOR_EACH_BIT (i, mesh->layout.attributes) {
        unsigned size = mesh->layout.sizes[i];
        memcpy(to, &current[i], sizeof *current);
        to += size;
    }
}

bool mesh_add_vertex(Mesh *mesh, const AttributeValue *current);
/* Makes a primitive of the vertices since the last one, and drops those that it has no use for. */
bool mesh_end_primitive(Mesh *mesh, Topology topology);

/* Stores equal vertices once, so that they are shaded once, if enough are. Nothing can be added afterwards.
 */
bool mesh_weld(Mesh *mesh);

/* The vertices, the indices of the runs, and then any places. */
size_t mesh_size(const Mesh *mesh);
void mesh_write(const Mesh *mesh, uint8_t *bytes);
/* Frees the memory that only building and writing need. */
void mesh_trim(Mesh *mesh);
/* Draws from what mesh_write wrote. */
void mesh_draw(Context *ctx, const Mesh *mesh, BufferRange written);

void mesh_clear(Mesh *mesh);
void mesh_free(Mesh *mesh);
