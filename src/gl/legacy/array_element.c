/* glArrayElement, and draws that are given as its calls. */
#include "gl/legacy/arrays.h"

#include "gl/context.h"
#include "kernel/vertex.h"

/* NULL if the element is not there. */
static const uint8_t *find_element(Context *ctx, const AttributeArray *array, uint32_t element)
{
    const VertexBinding *binding = &ctx->vertices.bound->bindings[array->binding];
    size_t offset =
        array->relative_offset + (binding->divisor ? 0 : (size_t)element * (size_t)binding->stride);
    if (binding->client_memory)
        return binding->client_memory + offset;
    if (!binding->buffer || !binding->buffer->storage)
        return NULL;
    const Storage *storage = binding->buffer->storage;
    offset += (size_t)binding->offset;
    if (offset > storage->size || attribute_size(array->format) > storage->size - offset)
        return NULL;
    REQUIRE_MEMORY_OR(NULL, render_before_read(ctx->renderer, storage));
    return storage->data + offset;
}

static AttributeValue convert_element(AttributeFormat format, const void *aligned)
{
    GLenum type = vertex_type_enum(format.type);
    if (format.integer)
        return vertex_value_integers(type, format.components, aligned);
    AttributeValue value =
        format.type >= ATTRIBUTE_INT_2_10_10_10 && format.type != ATTRIBUTE_FIXED
            ? vertex_value_unpack(type, format.components, format.normalized, *(const GLuint *)aligned)
            : vertex_value_convert(type, format.components, format.normalized, aligned);
    return format.bgra ? (AttributeValue){value[2], value[1], value[0], value[3]} : value;
}

static void transfer(Context *ctx, unsigned index, uint32_t element)
{
    const AttributeArray *array = &ctx->vertices.bound->attributes[index];
    const uint8_t *bytes = find_element(ctx, array, element);
    union {
        GLdouble doubles[4];
        GLuint word;
    } aligned = {0};
    if (bytes)
        memcpy(&aligned, bytes, attribute_size(array->format));
    if (array->is_long) {
        gl_VertexAttribL(ctx, index, array->format.components, aligned.doubles);
        return;
    }
    AttributeValue value = convert_element(array->format, &aligned);
    if (index != ARRAY_OF_INDICES)
        immediate_set(ctx, index ? index : LEGACY_VERTEX,
                      array->format.integer ? 4 : array->format.components, value);
    else if (!ctx->lists.is_recording)
        gl_Index(ctx, bits_float(value[0]));
}

static void transfer_vertex(Context *ctx, uint32_t element)
{
    uint32_t enabled = ctx->vertices.bound->enabled;
    FOR_EACH_BIT (i, enabled & ~(uint32_t)POSITION_ARRAYS)
        transfer(ctx, (unsigned)i, element);
    if (enabled & POSITION_ARRAYS)
        transfer(ctx, enabled & 1 ? 0 : LEGACY_VERTEX, element);
}

static void replay_restart(Context *ctx, const void *arguments)
{
    (void)arguments;
    gl_PrimitiveRestartNV(ctx);
}

void gl_ArrayElement(Context *ctx, GLint i)
{
    if (!ctx->vertices.restart || (GLuint)i != ctx->vertices.restart_index) {
        REQUIRE(i >= 0, GL_INVALID_VALUE, "i %d is negative", i);
        transfer_vertex(ctx, (uint32_t)i);
    } else if (ctx->lists.is_recording) {
        list_add_command(ctx, replay_restart, COMMAND_IN_PRIMITIVE, &i, 0);
    } else {
        gl_PrimitiveRestartNV(ctx);
    }
}

void arrays_unroll(Context *ctx, GLenum mode, const Draw *draw)
{
    if (!vertex_check_unmapped(ctx))
        return;
    REQUIRE_MEMORY(!draw->indices || render_before_read(ctx->renderer, draw->indices));
    uint32_t count = draw_vertex_count(draw);
    gl_Begin(ctx, mode);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = draw_index(draw, i);
        if (draw->restart && index == draw->restart_index) {
            gl_End(ctx);
            gl_Begin(ctx, mode);
        } else {
            transfer_vertex(ctx, index + (uint32_t)draw->first_vertex);
        }
    }
    gl_End(ctx);
}
