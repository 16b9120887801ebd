/* Neighbouring lists of one topology join without indices. Strips, fans and polygons are taken apart into
 * indexed lines or triangles. Some state can tell the difference, so a mesh also keeps the primitives as they
 * were given, and the draw chooses.
 */
#include "gl/legacy/mesh.h"

#include <stdlib.h>

#include "base/map.h"
#include "gl/context.h"
#include "gl/draw.h"
#include "gl/legacy/render_mode.h"
#include "kernel/topology.h"

/* The components that follow are those that a vertex fetch supplies by itself. */
static unsigned significant_components(AttributeValue value)
{
    return value[3] != float_bits(1) ? 4 : value[2] ? 3 : value[1] ? 2 : 1;
}

static uint32_t layout_offset(const MeshLayout *layout, unsigned attribute)
{
    uint32_t offset = 0;
    FOR_EACH_BIT (i, layout->attributes & ((UINT64_C(1) << attribute) - 1))
        offset += layout->sizes[i];
    return offset;
}

bool mesh_widen(Mesh *mesh, const AttributeValue *current, unsigned attribute, unsigned components)
{
    MeshLayout *layout = &mesh->layout;
    unsigned size = layout->sizes[attribute];
    if (components <= size)
        return true;
    if (mesh->vertex_count)
        components = MAX(components, significant_components(current[attribute]));
    size_t added = components - size, stride = layout->stride + added;
    if (!ARRAY_RESERVE(NULL, mesh->words, mesh->vertex_count * stride))
        return false;

    size_t head = layout_offset(layout, attribute) + size, tail = layout->stride - head;
    for (size_t vertex = mesh->vertex_count; vertex-- > 0;) {
        const uint32_t *from = mesh->words.items + vertex * layout->stride;
        uint32_t *to = mesh->words.items + vertex * stride;
        memmove(to + head + added, from + head, tail * sizeof *to);
        memmove(to, from, head * sizeof *to);
        for (size_t i = 0; i < added; i++)
            to[head + i] = current[attribute][size + i];
    }
    layout->attributes |= UINT64_C(1) << attribute;
    layout->sizes[attribute] = (uint8_t)components;
    layout->stride = (uint32_t)stride;
    mesh->words.count = mesh->vertex_count * layout->stride;
    return true;
}

bool mesh_add_vertex(Mesh *mesh, const AttributeValue *current)
{
    if (!ARRAY_RESERVE(NULL, mesh->words, mesh_words_needed(mesh)))
        return false;
    mesh_append_vertex(mesh, current);
    return true;
}

/* The vertices of each primitive of a topology whose primitives share none; otherwise 0. */
static unsigned list_step(Topology topology)
{
    if (topology == TOPOLOGY_QUADS)
        return 4;
    return topology_as_list(topology) == topology ? topology_corners(topology) : 0;
}

static uint32_t primitive_indices(MeshPrimitive primitive)
{
    return topology_primitives(primitive.topology, primitive.count) * topology_corners(primitive.topology);
}

static uint32_t index_count(const Mesh *mesh)
{
    const MeshRun *last = mesh->runs.count ? &mesh->runs.items[mesh->runs.count - 1] : NULL;
    return last ? last->first_index + (last->is_indexed ? last->index_count : 0) : 0;
}

/* For the primitive that is about to be added. */
static bool extend_runs(Mesh *mesh, MeshPrimitive primitive)
{
    if (mesh->runs.count) {
        MeshRun *run = &mesh->runs.items[mesh->runs.count - 1];
        Topology before = mesh->primitives.items[run->first_primitive].topology;
        if (topology_as_list(before) == topology_as_list(primitive.topology)) {
            run->is_indexed |= before != primitive.topology || !list_step(before);
            run->primitive_count++;
            run->index_count += primitive_indices(primitive);
            return true;
        }
    }
    MeshRun run = {mesh->primitives.count, 1, false, index_count(mesh), primitive_indices(primitive)};
    return ARRAY_PUSH(NULL, mesh->runs, run);
}

bool mesh_end_primitive(Mesh *mesh, Topology topology)
{
    MeshPrimitive primitive = {topology};
    if (mesh->primitives.count) {
        const MeshPrimitive *last = &mesh->primitives.items[mesh->primitives.count - 1];
        primitive.first = last->first + last->count;
    }
    primitive.count = mesh->vertex_count - primitive.first;
    unsigned step = list_step(topology);
    primitive.count -= step ? primitive.count % step : 0;

    bool is_empty = !topology_primitives(topology, primitive.count);
    bool is_added = !is_empty && ARRAY_RESERVE(NULL, mesh->primitives, (size_t)mesh->primitives.count + 1) &&
                    extend_runs(mesh, primitive);
    if (is_added)
        mesh->primitives.items[mesh->primitives.count++] = primitive;
    mesh->vertex_count = primitive.first + (is_added ? primitive.count : 0);
    mesh->words.count = mesh->vertex_count * mesh->layout.stride;
    return is_added || is_empty;
}

static uint32_t *vertex_words(const Mesh *mesh, uint32_t vertex)
{
    return mesh->words.items + (size_t)vertex * mesh->layout.stride;
}

/* Returns how many there are. The table forgets vertices that are too far back to share a batch anyway. */
static uint32_t find_places(const Mesh *mesh, uint32_t *places)
{
    uint32_t recent[1024] = {0}, count = 0;
    size_t size = mesh->layout.stride * sizeof(uint32_t);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t *seen = &recent[hash_bytes(vertex_words(mesh, i), size) % COUNT(recent)];
        bool repeats = i && !memcmp(vertex_words(mesh, *seen), vertex_words(mesh, i), size);
        places[i] = repeats ? places[*seen] : count++;
        *seen = i;
    }
    return count;
}

bool mesh_weld(Mesh *mesh)
{
    uint32_t *places = malloc(mesh->vertex_count * sizeof *places);
    if (!places)
        return false;
    if (find_places(mesh, places) > (size_t)mesh->vertex_count * 3 / 4) {
        free(places);
        return true;
    }
    mesh->places = places;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (places[i] == mesh->welded_count)
            memmove(vertex_words(mesh, mesh->welded_count++), vertex_words(mesh, i),
                    mesh->layout.stride * sizeof(uint32_t));
    return true;
}

static size_t vertex_bytes(const Mesh *mesh)
{
    size_t count = mesh->welded_count ? mesh->welded_count : mesh->vertex_count;
    return count * mesh->layout.stride * sizeof(uint32_t);
}

static size_t places_offset(const Mesh *mesh)
{
    return vertex_bytes(mesh) + index_count(mesh) * sizeof(uint32_t);
}

size_t mesh_size(const Mesh *mesh)
{
    return places_offset(mesh) + (mesh->welded_count ? mesh->vertex_count * sizeof(uint32_t) : 0);
}

static uint32_t *write_indices(const Mesh *mesh, MeshPrimitive primitive, uint32_t *indices)
{
    topology_assemble(primitive.topology, false, primitive.count, 0,
                      topology_primitives(primitive.topology, primitive.count), indices);
    uint32_t *end = indices + primitive_indices(primitive);
    for (; indices < end; indices++)
        *indices = mesh->places ? mesh->places[primitive.first + *indices] : primitive.first + *indices;
    return end;
}

void mesh_write(const Mesh *mesh, uint8_t *bytes)
{
    memcpy(bytes, mesh->words.items, vertex_bytes(mesh));
    uint32_t *indices = (uint32_t *)(void *)(bytes + vertex_bytes(mesh));
    ARRAY_EACH (run, mesh->runs)
        for (uint32_t i = 0; run->is_indexed && i < run->primitive_count; i++)
            indices = write_indices(mesh, mesh->primitives.items[run->first_primitive + i], indices);
    if (mesh->places)
        memcpy(indices, mesh->places, mesh->vertex_count * sizeof *indices);
}

void mesh_trim(Mesh *mesh)
{
    free(mesh->words.items);
    free(mesh->places);
    mesh->words.items = mesh->places = NULL;
    mesh->words.count = mesh->words.capacity = 0;
}

static void supply_attributes(Context *ctx, const MeshLayout *layout, BufferRange written)
{
    VertexAttribute *attributes = ctx->render.attributes;
    FOR_EACH_BIT (i, ctx->render.stages[STAGE_VERTEX]->attributes & ~layout->attributes)
        attributes[i] = vertex_constant(ctx->vertices.values[i]);
    size_t offset = written.offset;
    FOR_EACH_BIT (i, layout->attributes) {
        attributes[i] = (VertexAttribute){
            {ATTRIBUTE_FLOAT, layout->sizes[i]}, written.storage, offset, layout->stride * sizeof(uint32_t)};
        offset += layout->sizes[i] * sizeof(uint32_t);
    }
    attributes[0] = attributes[LEGACY_VERTEX];
    ctx->unsent |= PART_ATTRIBUTES;
}

/* gl_PrimitiveID starts again at each glBegin. */
static bool counts_primitives(const RenderState *state)
{
    for (unsigned i = 0; i < STAGE_COUNT; i++)
        if (state->stages[i] && state->stages[i]->system_values >> SYSTEM_PRIMITIVE_ID & 1)
            return true;
    return false;
}

/* Whether anything tells a strip or a polygon from the lines or triangles that it is made of. */
static bool sees_whole_primitives(const Context *ctx, Topology list)
{
    const RasterState *raster = &ctx->render.raster;
    const Stage *fragment = ctx->render.stages[STAGE_FRAGMENT];
    if (raster->first_vertex_provokes || ctx->render.stages[STAGE_GEOMETRY] || render_mode_diverts(ctx))
        return true;
    if (list == TOPOLOGY_LINES)
        return fragment && slots_have(&fragment->inputs, SLOT_LINE_DISTANCE);
    return raster->polygon_mode[FACE_FRONT] != POLYGON_FILL ||
           raster->polygon_mode[FACE_BACK] != POLYGON_FILL || raster->smooth_polygons;
}

static void draw_indices(Context *ctx, Topology topology, uint32_t count, BufferRange written, size_t offset)
{
    if (draw_check_topology(ctx, topology))
        draw_submit(
            ctx, &(Draw){topology, count, 1, 0, sizeof(uint32_t), written.storage, written.offset + offset});
}

static void draw_as_given(Context *ctx, const Mesh *mesh, MeshPrimitive given, BufferRange written)
{
    if (mesh->welded_count)
        draw_indices(ctx, given.topology, given.count, written,
                     places_offset(mesh) + given.first * sizeof(uint32_t));
    else if (draw_check_topology(ctx, given.topology))
        draw_submit(ctx, &(Draw){given.topology, given.count, 1, (int32_t)given.first});
}

static void draw_run(Context *ctx, const Mesh *mesh, const MeshRun *run, BufferRange written)
{
    const MeshPrimitive *first = &mesh->primitives.items[run->first_primitive];
    const MeshPrimitive *last = first + run->primitive_count - 1;
    Topology list = topology_as_list(first->topology);
    if (list == TOPOLOGY_PATCHES || counts_primitives(&ctx->render) ||
        (run->is_indexed && sees_whole_primitives(ctx, list))) {
        for (const MeshPrimitive *primitive = first; primitive <= last; primitive++)
            draw_as_given(ctx, mesh, *primitive, written);
    } else if (!run->is_indexed) {
        MeshPrimitive all = {first->topology, first->first, last->first + last->count - first->first};
        draw_as_given(ctx, mesh, all, written);
    } else {
        draw_indices(ctx, list, run->index_count, written,
                     vertex_bytes(mesh) + run->first_index * sizeof(uint32_t));
    }
}

static void set_varying_materials(Context *ctx, unsigned materials)
{
    if (ctx->vertices.varying_materials != materials)
        ctx->dirty |= PART_STAGES;
    ctx->vertices.varying_materials = materials;
}

void mesh_draw(Context *ctx, const Mesh *mesh, BufferRange written)
{
    set_varying_materials(ctx, (unsigned)(mesh->layout.attributes >> LEGACY_MATERIAL) &
                                   ((1U << 2 * MATERIAL_PROPERTIES) - 1));
    if (context_derive_without_arrays(ctx) && ctx->render.stages[STAGE_VERTEX] &&
        context_condition_passes(ctx)) {
        supply_attributes(ctx, &mesh->layout, written);
        ARRAY_EACH (run, mesh->runs)
            draw_run(ctx, mesh, run, written);
    }
    set_varying_materials(ctx, 0);
}

void mesh_clear(Mesh *mesh)
{
    mesh->layout = (MeshLayout){0};
    mesh->vertex_count = mesh->words.count = mesh->primitives.count = mesh->runs.count = 0;
}

void mesh_free(Mesh *mesh)
{
    mesh_trim(mesh);
    free(mesh->primitives.items);
    free(mesh->runs.items);
}
