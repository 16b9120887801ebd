/* The life of vertex array objects. vertex_format.c sets their state and vertex_query.c reports it. */
#include "gl/vertex_array.h"

#include "gl/context.h"

void vertex_array_release_buffers(VertexArray *array)
{
    object_release(array->elements);
    for (unsigned i = 0; i < ALL_ARRAYS; i++)
        object_release(array->bindings[i].buffer);
}

static void destroy_array(Object *object)
{
    vertex_array_release_buffers((VertexArray *)object);
}

static VertexArray *init_array(VertexArray *array)
{
    static const uint8_t missing_components[ALL_ARRAYS] = {[LEGACY_NORMAL] = 1,
                                                           [LEGACY_SECONDARY_COLOUR] = 1,
                                                           [LEGACY_FOG_COORDINATE] = 3,
                                                           [LEGACY_EDGE_FLAG] = 3,
                                                           [ARRAY_OF_INDICES] = 3};
    for (unsigned i = 0; array && i < ALL_ARRAYS; i++) {
        array->attributes[i] =
            (AttributeArray){.format = {ATTRIBUTE_FLOAT, 4 - missing_components[i]}, .binding = i};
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
    VertexArray *array =
        ctx->compatibility && !name ? ctx->vertices.none : names_find(&ctx->vertices.names, name);
    REQUIRE_OR(NULL, array, GL_INVALID_OPERATION, "vaobj %u is not an existing vertex array object", name);
    return array;
}

VertexArray *vertex_array_bound_object(Context *ctx)
{
    REQUIRE_OR(NULL, ctx->compatibility || ctx->vertices.bound != ctx->vertices.none, GL_INVALID_OPERATION,
               "no vertex array object is bound");
    return ctx->vertices.bound;
}

VertexArray *vertex_array_bound(Context *ctx)
{
    return ctx->es ? ctx->vertices.bound : vertex_array_bound_object(ctx);
}

void vertex_array_detach(Context *ctx, const Buffer *buffer)
{
    VertexArray *array = ctx->vertices.bound;
    if (array->elements == buffer)
        OBJECT_BIND(array->elements, NULL);
    for (unsigned i = 0; i < ALL_ARRAYS; i++) {
        if (array->bindings[i].buffer == buffer) {
            OBJECT_BIND(array->bindings[i].buffer, NULL);
            ctx->dirty |= PART_ATTRIBUTES;
        }
    }
}

unsigned vertex_source_of(const Context *ctx, unsigned attribute)
{
    attribute -= attribute >= ATTRIBUTE_SECOND_HALF ? ATTRIBUTE_SECOND_HALF : 0;
    if (!ctx->compatibility || (attribute != 0 && attribute != LEGACY_VERTEX))
        return attribute;
    return ctx->vertices.bound->enabled & 1 ? 0 : LEGACY_VERTEX;
}

const uint8_t *vertex_client_memory(const Context *ctx, unsigned attribute)
{
    const VertexArray *object = ctx->vertices.bound;
    return object->bindings[object->attributes[vertex_source_of(ctx, attribute)].binding].client_memory;
}

/* Doubles are fetched as their words, four to each half. It has no components if the array has nothing for
 * it. */
static AttributeFormat fetched_format(const AttributeArray *array, bool is_second_half)
{
    if (!array->is_long)
        return is_second_half ? (AttributeFormat){0} : array->format;
    int words = 2 * array->format.components - (is_second_half ? 4 : 0);
    return (AttributeFormat){ATTRIBUTE_UNSIGNED_INT, (uint8_t)CLAMP(words, 0, 4), .integer = true};
}

static VertexAttribute derive_attribute(Context *ctx, unsigned attribute)
{
    VertexState *vertices = &ctx->vertices;
    unsigned index = vertex_source_of(ctx, attribute);
    bool is_second_half = attribute >= ATTRIBUTE_SECOND_HALF;
    if (index >= ARRAY_OF_INDICES || !(vertices->bound->enabled >> index & 1))
        return vertex_constant(vertices->values[is_second_half ? attribute : index]);
    const AttributeArray *array = &vertices->bound->attributes[index];
    const VertexBinding *binding = &vertices->bound->bindings[array->binding];
    VertexAttribute derived = {
        .format = fetched_format(array, is_second_half),
        .offset = array->relative_offset + (is_second_half ? sizeof(AttributeValue) : 0),
        .stride = (uint32_t)binding->stride,
        .divisor = binding->divisor,
    };
    if (binding->client_memory && derived.format.components) {
        vertices->from_client |= UINT64_C(1) << attribute;
        return derived;
    }
    if (!derived.format.components || !binding->buffer || !binding->buffer->storage)
        return (VertexAttribute){0};

    size_t size = (size_t)binding->buffer->size;
    derived.storage = binding->buffer->storage;
    derived.offset = MIN(MIN((size_t)binding->offset, size) + derived.offset, size);
    return derived;
}

bool vertex_check_unmapped(Context *ctx)
{
    const VertexArray *array = ctx->vertices.bound;
    FOR_EACH_BIT (i, array->enabled) {
        const Buffer *buffer = array->bindings[array->attributes[i].binding].buffer;
        REQUIRE_OR(false, !buffer || !buffer_is_busy(buffer), GL_INVALID_OPERATION,
                   "buffer %u, which feeds an enabled array, is mapped", buffer->object.name);
    }
    return true;
}

bool vertex_derive(Context *ctx)
{
    if (!vertex_array_bound(ctx) || !vertex_check_unmapped(ctx))
        return false;
    const Stage *stage = ctx->render.stages[STAGE_VERTEX];
    ctx->vertices.from_client = 0;
    FOR_EACH_BIT (i, stage ? stage->attributes : 0)
        ctx->render.attributes[i] = derive_attribute(ctx, (unsigned)i);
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
