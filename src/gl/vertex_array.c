/* The life of vertex array objects. vertex_format.c sets their state and vertex_query.c reports it. */
#include "gl/vertex_array.h"

#include "gl/context.h"

static void destroy_array(Object *object)
{
    VertexArray *array = (VertexArray *)object;
    object_release(array->elements);
    for (unsigned i = 0; i < MAX_VERTEX_BINDINGS; i++)
        object_release(array->bindings[i].buffer);
}

static VertexArray *init_array(VertexArray *array)
{
    for (unsigned i = 0; array && i < MAX_ATTRIBUTES; i++) {
        array->attributes[i] = (AttributeArray){.format = {ATTRIBUTE_FLOAT, 4}, .binding = i};
        array->bindings[i].stride = 4 * sizeof(GLfloat);
    }
    return array;
}

static VertexArray *create_array(Context *ctx, GLuint name)
{
    VertexArray *array = init_array(names_create(&ctx->vertices.names, sizeof *array, name, destroy_array));
    REQUIRE_MEMORY_OR(NULL, array);
    return array;
}

bool vertex_state_init(VertexState *vertices)
{
    for (unsigned i = 0; i < ALL_ATTRIBUTES; i++)
        vertices->current[i][3] = float_bits(1);
    for (unsigned i = 0; i < 3; i++)
        vertices->current[LEGACY_COLOUR][i] = float_bits(1);
    vertices->current[LEGACY_NORMAL][2] = vertices->current[LEGACY_EDGE_FLAG][0] = float_bits(1);
    vertices->current_index = 1;
    vertices->none = init_array(object_create(sizeof(VertexArray), 0, destroy_array));
    vertices->bound = vertices->none;
    return vertices->none;
}

void vertex_state_free(VertexState *vertices)
{
    object_release(vertices->none);
    names_free(&vertices->names);
}

VertexArray *vertex_array_named(Context *ctx, GLuint name)
{
    VertexArray *array = names_find(&ctx->vertices.names, name);
    REQUIRE_OR(NULL, array, GL_INVALID_OPERATION, "vaobj %u is not an existing vertex array object", name);
    return array;
}

VertexArray *vertex_array_bound(Context *ctx)
{
    REQUIRE_OR(NULL, ctx->vertices.bound != ctx->vertices.none, GL_INVALID_OPERATION,
               "no vertex array object is bound");
    return ctx->vertices.bound;
}

void vertex_array_detach(Context *ctx, const Buffer *buffer)
{
    VertexArray *array = ctx->vertices.bound;
    if (array->elements == buffer)
        OBJECT_BIND(array->elements, NULL);
    for (unsigned i = 0; i < MAX_VERTEX_BINDINGS; i++) {
        if (array->bindings[i].buffer == buffer) {
            OBJECT_BIND(array->bindings[i].buffer, NULL);
            ctx->dirty |= PART_ATTRIBUTES;
        }
    }
}

static VertexAttribute derive_attribute(const VertexState *vertices, unsigned index)
{
    const AttributeArray *array = &vertices->bound->attributes[index];
    const VertexBinding *binding = &vertices->bound->bindings[array->binding];
    if (!array->enabled) {
        const uint32_t *value = vertices->current[index];
        return (VertexAttribute){.value = {value[0], value[1], value[2], value[3]}};
    }
    if (!binding->buffer || !binding->buffer->storage)
        return (VertexAttribute){0};

    size_t size = (size_t)binding->buffer->size;
    return (VertexAttribute){
        .format = array->format,
        .storage = binding->buffer->storage,
        .offset = MIN(MIN((size_t)binding->offset, size) + array->relative_offset, size),
        .stride = (uint32_t)binding->stride,
        .divisor = binding->divisor,
    };
}

bool vertex_derive(Context *ctx)
{
    const VertexArray *array = vertex_array_bound(ctx);
    if (!array)
        return false;
    const Stage *stage = ctx->render.stages[STAGE_VERTEX];
    uint64_t words_read = stage ? stage->inputs.bits[0] : 0;
    for (unsigned i = 0; i < MAX_ATTRIBUTES; i++) {
        const Buffer *buffer = array->bindings[array->attributes[i].binding].buffer;
        REQUIRE_OR(false, !array->attributes[i].enabled || !buffer || !buffer->mapped, GL_INVALID_OPERATION,
                   "buffer %u, which feeds attribute %u, is mapped", buffer->object.name, i);
        bool is_read = words_read >> 4 * i & 0xf;
        ctx->render.attributes[i] = is_read ? derive_attribute(&ctx->vertices, i) : (VertexAttribute){0};
    }
    return true;
}

void gl_GenVertexArrays(Context *ctx, GLsizei n, GLuint *arrays)
{
    names_generate_checked(ctx, &ctx->vertices.names, n, arrays);
}

void gl_CreateVertexArrays(Context *ctx, GLsizei n, GLuint *arrays)
{
    bool created = names_generate_checked(ctx, &ctx->vertices.names, n, arrays);
    for (GLsizei i = 0; created && i < n; i++)
        created = create_array(ctx, arrays[i]);
}

void gl_DeleteVertexArrays(Context *ctx, GLsizei n, const GLuint *arrays)
{
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n %d is negative", n);

    for (GLsizei i = 0; i < n; i++) {
        if (arrays[i] == object_name(ctx->vertices.bound))
            gl_BindVertexArray(ctx, 0);
        names_remove(&ctx->vertices.names, arrays[i]);
    }
}

GLboolean gl_IsVertexArray(Context *ctx, GLuint array)
{
    return names_find(&ctx->vertices.names, array) != NULL;
}

/* The binding needs no reference, as vertex arrays are not shared and deleting one unbinds it. */
void gl_BindVertexArray(Context *ctx, GLuint array)
{
    VertexArray *object = array ? names_find(&ctx->vertices.names, array) : ctx->vertices.none;
    if (!object) {
        REQUIRE(names_in_use(&ctx->vertices.names, array), GL_INVALID_OPERATION,
                "array %u did not come from glGenVertexArrays, or has been deleted", array);
        object = create_array(ctx, array);
    }
    if (object && object != ctx->vertices.bound) {
        ctx->vertices.bound = object;
        ctx->dirty |= PART_ATTRIBUTES;
    }
}

void gl_VertexArrayElementBuffer(Context *ctx, GLuint vaobj, GLuint buffer)
{
    VertexArray *array = vertex_array_named(ctx, vaobj);
    if (array && (!buffer || buffer_named(ctx, buffer)))
        OBJECT_BIND(array->elements, buffer_find(ctx, buffer));
}
