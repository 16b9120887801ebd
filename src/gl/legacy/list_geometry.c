/* Compiles the steps of a display list into meshes, which have vertex buffers of their own.
 *
 * A list cannot know the current values that it will be called with. So an attribute may join a mesh only if
 * the list has set it before the mesh's first vertex. Any other ends the mesh, and a primitive that first
 * sets one between its vertices stays as steps, as does one that holds another command or that the list
 * leaves open. Steps go through immediate mode when the list is called.
 */
#include "gl/legacy/list_object.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw.h"
#include "kernel/topology.h"

typedef struct Steps {
    const Step *first;
    size_t count;
} Steps;

typedef struct Compiler {
    Context *ctx;
    DisplayList *list;
    Mesh mesh;
    ARRAY(Step) loose; /* the steps that come before the mesh */
    uint64_t known;    /* a bit for each of `current` that the list has set */
    AttributeValue current[ALL_ATTRIBUTES];
} Compiler;

static void replay_steps(Context *ctx, const void *arguments)
{
    const Steps *steps = arguments;
    for (size_t i = 0; i < steps->count; i++)
        list_execute_step(ctx, &steps->first[i]);
}

static void replay_mesh(Context *ctx, const void *arguments)
{
    const ListMesh *compiled = arguments;
    mesh_draw(ctx, &compiled->mesh, (BufferRange){compiled->storage});
    const AttributeValue *left = compiled->left;
    FOR_EACH_BIT (i, compiled->mesh.layout.attributes)
        ctx->vertices.values[i] = *left++;
}

static void emit_loose_steps(Compiler *compiler)
{
    size_t count = compiler->loose.count;
    if (!count)
        return;
    Steps steps = {list_copy(compiler->ctx, compiler->loose.items, (int64_t)(count * sizeof(Step))), count};
    list_append(compiler->list, (ListCommand){replay_steps, list_copy(compiler->ctx, &steps, sizeof steps),
                                              "glCallList", COMMAND_IN_PRIMITIVE | COMMAND_KEEPS_VERTICES});
    compiler->loose.count = 0;
}

/* Takes the compiler's mesh, and leaves it an empty one. NULL when memory has run out. */
static ListMesh *store_mesh(Compiler *compiler)
{
    Mesh *mesh = &compiler->mesh;
    size_t attributes = (size_t)__builtin_popcountll(mesh->layout.attributes);
    ListMesh *compiled = malloc(sizeof *compiled + attributes * sizeof *compiled->left);
    Storage *storage = mesh_weld(mesh) ? storage_create(mesh_size(mesh)) : NULL;
    if (!compiled || !storage || !ARRAY_PUSH(NULL, compiler->list->meshes, compiled)) {
        free(compiled);
        storage_release(storage);
        mesh_free(mesh);
        *mesh = (Mesh){0};
        return NULL;
    }
    mesh_write(mesh, storage->data);
    mesh_trim(mesh);
    *compiled = (ListMesh){*mesh, storage};
    AttributeValue *left = compiled->left;
    FOR_EACH_BIT (i, mesh->layout.attributes)
        *left++ = compiler->current[i];
    *mesh = (Mesh){0};
    return compiled;
}

static void finish_mesh(Compiler *compiler)
{
    if (!compiler->mesh.vertex_count)
        return;
    emit_loose_steps(compiler);
    list_append(compiler->list, (ListCommand){replay_mesh, store_mesh(compiler), "glBegin"});
}

static void check_memory(Compiler *compiler, bool is_enough)
{
    compiler->list->is_incomplete |= !is_enough;
}

static void remember_value(Compiler *compiler, const Step *step)
{
    compiler->current[step->attribute] = step->value;
    compiler->known |= UINT64_C(1) << step->attribute;
}

static void keep_step(Compiler *compiler, const Step *step)
{
    finish_mesh(compiler);
    check_memory(compiler, ARRAY_PUSH(NULL, compiler->loose, *step));
    if (step->kind == STEP_VALUE)
        remember_value(compiler, step);
}

static void add_to_mesh(Compiler *compiler, const Step *step)
{
    check_memory(compiler, mesh_widen(&compiler->mesh, compiler->current, step->attribute, step->components));
    remember_value(compiler, step);
}

static void add_value(Compiler *compiler, const Step *step)
{
    if (compiler->mesh.vertex_count && compiler->known >> step->attribute & 1)
        add_to_mesh(compiler, step);
    else
        keep_step(compiler, step);
}

/* The glEnd of a primitive that can be part of a mesh, or NULL. */
static const Step *find_end(const Compiler *compiler, const Step *begin, const Step *limit)
{
    uint64_t known = compiler->known;
    uint32_t vertices = 0;
    for (const Step *step = begin + 1; step < limit && step->kind != STEP_BEGIN; step++) {
        if (step->kind == STEP_END)
            return topology_primitives(draw_topology(compiler->ctx, begin->mode), vertices) ? step : NULL;
        if (vertices && !(known >> step->attribute & 1))
            return NULL;
        known |= UINT64_C(1) << step->attribute;
        vertices += step->attribute == LEGACY_VERTEX;
    }
    return NULL;
}

static void add_primitive(Compiler *compiler, const Step *begin, const Step *end)
{
    for (const Step *step = begin + 1; step < end; step++) {
        if (step->attribute == LEGACY_VERTEX) {
            add_to_mesh(compiler, step);
            check_memory(compiler, mesh_add_vertex(&compiler->mesh, compiler->current));
        } else {
            add_value(compiler, step);
        }
    }
    check_memory(compiler, mesh_end_primitive(&compiler->mesh, draw_topology(compiler->ctx, begin->mode)));
}

/* Compiles the primitive or the one step that comes next, and returns its last step. */
static const Step *compile_next(Compiler *compiler, const Step *step, const Step *limit)
{
    if (step->kind == STEP_BEGIN && draw_topology(compiler->ctx, step->mode) != TOPOLOGY_COUNT) {
        const Step *end = find_end(compiler, step, limit);
        if (end) {
            add_primitive(compiler, step, end);
            return end;
        }
    }
    if (step->kind == STEP_VALUE && step->attribute != LEGACY_VERTEX)
        add_value(compiler, step);
    else
        keep_step(compiler, step);
    return step;
}

void list_compile_steps(Context *ctx)
{
    ListState *lists = &ctx->lists;
    if (!lists->steps.count)
        return;
    Compiler compiler = {ctx, lists->compiling};
    const Step *limit = lists->steps.items + lists->steps.count;
    for (const Step *step = lists->steps.items; step < limit && !compiler.list->is_incomplete; step++)
        step = compile_next(&compiler, step, limit);
    finish_mesh(&compiler);
    emit_loose_steps(&compiler);
    mesh_free(&compiler.mesh);
    free(compiler.loose.items);
    lists->steps.count = 0;
}
