/* Where the attributes of a vertex array come from, and in what format.
 *
 * The static functions take NULL for a vertex array whose look-up has already recorded an error.
 */
#include "gl/context.h"
#include "kernel/vertex.h"

static const GLenum types[] = {
    [ATTRIBUTE_BYTE] = GL_BYTE,
    [ATTRIBUTE_UNSIGNED_BYTE] = GL_UNSIGNED_BYTE,
    [ATTRIBUTE_SHORT] = GL_SHORT,
    [ATTRIBUTE_UNSIGNED_SHORT] = GL_UNSIGNED_SHORT,
    [ATTRIBUTE_INT] = GL_INT,
    [ATTRIBUTE_UNSIGNED_INT] = GL_UNSIGNED_INT,
    [ATTRIBUTE_HALF] = GL_HALF_FLOAT,
    [ATTRIBUTE_FLOAT] = GL_FLOAT,
    [ATTRIBUTE_DOUBLE] = GL_DOUBLE,
    [ATTRIBUTE_INT_2_10_10_10] = GL_INT_2_10_10_10_REV,
    [ATTRIBUTE_UNSIGNED_INT_2_10_10_10] = GL_UNSIGNED_INT_2_10_10_10_REV,
    [ATTRIBUTE_FIXED] = GL_FIXED,
    [ATTRIBUTE_FLOAT_10_11_11] = GL_UNSIGNED_INT_10F_11F_11F_REV,
};

int vertex_type_find(GLenum type)
{
    return ENUM_INDEX(types, type);
}

GLenum vertex_type_enum(AttributeType type)
{
    return types[type];
}

bool vertex_check_attribute(Context *ctx, GLuint index)
{
    REQUIRE_OR(false, index < MAX_ATTRIBUTES, GL_INVALID_VALUE,
               "attribute %u is not below GL_MAX_VERTEX_ATTRIBS, %d", index, MAX_ATTRIBUTES);
    return true;
}

bool vertex_check_binding(Context *ctx, GLuint index)
{
    REQUIRE_OR(false, index < MAX_VERTEX_BINDINGS, GL_INVALID_VALUE,
               "binding %u is not below GL_MAX_VERTEX_ATTRIB_BINDINGS, %d", index, MAX_VERTEX_BINDINGS);
    return true;
}

/* OpenGL ES has the packed floats only for pixels, and a second name for halves. */
static int find_type(const Context *ctx, GLenum type)
{
    if (ctx->es && type == GL_UNSIGNED_INT_10F_11F_11F_REV)
        return -1;
    return ctx->es && type == GL_HALF_FLOAT_OES ? ATTRIBUTE_HALF : vertex_type_find(type);
}

static bool check_format(Context *ctx, FormatRequest request, AttributeFormat *format)
{
    int type = find_type(ctx, request.type);
    bool bgra = request.size == GL_BGRA && !request.integer && !request.is_long && !ctx->es;
    bool packed = type == ATTRIBUTE_INT_2_10_10_10 || type == ATTRIBUTE_UNSIGNED_INT_2_10_10_10;
    REQUIRE_OR(false, !request.is_long || type == ATTRIBUTE_DOUBLE, GL_INVALID_ENUM,
               "type is %s, not GL_DOUBLE", enum_name(request.type));
    REQUIRE_OR(false, type >= 0 && (!request.integer || type <= ATTRIBUTE_UNSIGNED_INT), GL_INVALID_ENUM,
               "type %s is not a type for %s attributes", enum_name(request.type),
               request.integer ? "integer" : "floating-point");
    REQUIRE_OR(false, bgra || (request.size >= 1 && request.size <= 4), GL_INVALID_VALUE,
               "size %d is not from 1 to 4", request.size);
    REQUIRE_OR(false, !bgra || packed || type == ATTRIBUTE_UNSIGNED_BYTE, GL_INVALID_OPERATION,
               "size GL_BGRA needs GL_UNSIGNED_BYTE or a packed type, not %s", enum_name(request.type));
    REQUIRE_OR(false, !bgra || request.normalized, GL_INVALID_OPERATION, "size GL_BGRA must be normalized");
    REQUIRE_OR(false, !packed || bgra || request.size == 4, GL_INVALID_OPERATION,
               "type %s needs a size of 4 or GL_BGRA, not %d", enum_name(request.type), request.size);
    REQUIRE_OR(false, type != ATTRIBUTE_FLOAT_10_11_11 || request.size == 3, GL_INVALID_OPERATION,
               "type %s needs a size of 3, not %d", enum_name(request.type), request.size);

    *format = (AttributeFormat){
        .type = (uint8_t)type,
        .components = bgra ? 4 : (uint8_t)request.size,
        .normalized = request.normalized,
        .integer = request.integer,
        .bgra = bgra,
    };
    return true;
}

/* The attribute or binding that is about to change. */
static AttributeArray *edit_attribute(Context *ctx, VertexArray *array, GLuint index)
{
    ctx->dirty |= PART_ATTRIBUTES;
    return array && vertex_check_attribute(ctx, index) ? &array->attributes[index] : NULL;
}

static VertexBinding *edit_binding(Context *ctx, VertexArray *array, GLuint index)
{
    ctx->dirty |= PART_ATTRIBUTES;
    return array && vertex_check_binding(ctx, index) ? &array->bindings[index] : NULL;
}

void vertex_set_enabled(Context *ctx, VertexArray *array, unsigned index, bool enabled)
{
    array->enabled = (array->enabled & ~(1U << index)) | (uint32_t)enabled << index;
    array->ever_enabled |= array->enabled;
    ctx->dirty |= PART_ATTRIBUTES;
}

static void set_enabled(Context *ctx, VertexArray *array, GLuint index, bool enabled)
{
    if (array && vertex_check_attribute(ctx, index))
        vertex_set_enabled(ctx, array, index, enabled);
}

void gl_EnableVertexAttribArray(Context *ctx, GLuint index)
{
    set_enabled(ctx, vertex_array_bound(ctx), index, true);
}

void gl_DisableVertexAttribArray(Context *ctx, GLuint index)
{
    set_enabled(ctx, vertex_array_bound(ctx), index, false);
}

void gl_EnableVertexArrayAttrib(Context *ctx, GLuint vaobj, GLuint index)
{
    set_enabled(ctx, vertex_array_named(ctx, vaobj), index, true);
}

void gl_DisableVertexArrayAttrib(Context *ctx, GLuint vaobj, GLuint index)
{
    set_enabled(ctx, vertex_array_named(ctx, vaobj), index, false);
}

static void set_format(Context *ctx, VertexArray *array, GLuint index, FormatRequest request, GLuint offset)
{
    AttributeArray *attribute = edit_attribute(ctx, array, index);
    if (!attribute)
        return;
    REQUIRE(offset <= MAX_RELATIVE_OFFSET, GL_INVALID_VALUE,
            "relativeoffset %u is above GL_MAX_VERTEX_ATTRIB_RELATIVE_OFFSET, %d", offset,
            MAX_RELATIVE_OFFSET);
    if (!check_format(ctx, request, &attribute->format))
        return;
    attribute->is_long = request.is_long;
    attribute->has_oes_type = request.type == GL_HALF_FLOAT_OES;
    attribute->relative_offset = offset;
}

void gl_VertexAttribFormat(Context *ctx, GLuint attribindex, GLint size, GLenum type, GLboolean normalized,
                           GLuint relativeoffset)
{
    set_format(ctx, vertex_array_bound_object(ctx), attribindex, (FormatRequest){size, type, normalized},
               relativeoffset);
}

void gl_VertexAttribIFormat(Context *ctx, GLuint attribindex, GLint size, GLenum type, GLuint relativeoffset)
{
    set_format(ctx, vertex_array_bound_object(ctx), attribindex, (FormatRequest){size, type, .integer = true},
               relativeoffset);
}

void gl_VertexArrayAttribFormat(Context *ctx, GLuint vaobj, GLuint attribindex, GLint size, GLenum type,
                                GLboolean normalized, GLuint relativeoffset)
{
    set_format(ctx, vertex_array_named(ctx, vaobj), attribindex, (FormatRequest){size, type, normalized},
               relativeoffset);
}

void gl_VertexArrayAttribIFormat(Context *ctx, GLuint vaobj, GLuint attribindex, GLint size, GLenum type,
                                 GLuint relativeoffset)
{
    set_format(ctx, vertex_array_named(ctx, vaobj), attribindex, (FormatRequest){size, type, .integer = true},
               relativeoffset);
}

void gl_VertexAttribLFormat(Context *ctx, GLuint attribindex, GLint size, GLenum type, GLuint relativeoffset)
{
    set_format(ctx, vertex_array_bound_object(ctx), attribindex, (FormatRequest){size, type, .is_long = true},
               relativeoffset);
}

void gl_VertexArrayAttribLFormat(Context *ctx, GLuint vaobj, GLuint attribindex, GLint size, GLenum type,
                                 GLuint relativeoffset)
{
    set_format(ctx, vertex_array_named(ctx, vaobj), attribindex, (FormatRequest){size, type, .is_long = true},
               relativeoffset);
}

static void choose_binding(Context *ctx, VertexArray *array, GLuint index, GLuint binding)
{
    AttributeArray *attribute = edit_attribute(ctx, array, index);
    if (attribute && vertex_check_binding(ctx, binding))
        attribute->binding = binding;
}

void gl_VertexAttribBinding(Context *ctx, GLuint attribindex, GLuint bindingindex)
{
    choose_binding(ctx, vertex_array_bound_object(ctx), attribindex, bindingindex);
}

void gl_VertexArrayAttribBinding(Context *ctx, GLuint vaobj, GLuint attribindex, GLuint bindingindex)
{
    choose_binding(ctx, vertex_array_named(ctx, vaobj), attribindex, bindingindex);
}

static void attach_buffer(VertexBinding *binding, Buffer *buffer, GLintptr offset, GLsizei stride)
{
    if (buffer)
        buffer->parts |= PART_ATTRIBUTES;
    OBJECT_BIND(binding->buffer, buffer);
    binding->client_memory = NULL;
    binding->offset = offset;
    binding->stride = stride;
}

static bool check_layout(Context *ctx, GLintptr offset, GLsizei stride)
{
    REQUIRE_OR(false, offset >= 0, GL_INVALID_VALUE, "offset %td is negative", offset);
    REQUIRE_OR(false, stride >= 0 && stride <= MAX_VERTEX_STRIDE, GL_INVALID_VALUE,
               "stride %d is not from 0 to GL_MAX_VERTEX_ATTRIB_STRIDE, %d", stride, MAX_VERTEX_STRIDE);
    return true;
}

static void bind_buffer(Context *ctx, VertexArray *array, GLuint index, GLuint name, GLintptr offset,
                        GLsizei stride)
{
    VertexBinding *binding = edit_binding(ctx, array, index);
    if (!binding || !check_layout(ctx, offset, stride))
        return;
    Buffer *buffer;
    if ((!ctx->es || buffer_check_generated(ctx, name)) && buffer_for_binding(ctx, name, &buffer))
        attach_buffer(binding, buffer, offset, stride);
}

void gl_BindVertexBuffer(Context *ctx, GLuint bindingindex, GLuint buffer, GLintptr offset, GLsizei stride)
{
    bind_buffer(ctx, vertex_array_bound_object(ctx), bindingindex, buffer, offset, stride);
}

void gl_VertexArrayVertexBuffer(Context *ctx, GLuint vaobj, GLuint bindingindex, GLuint buffer,
                                GLintptr offset, GLsizei stride)
{
    bind_buffer(ctx, vertex_array_named(ctx, vaobj), bindingindex, buffer, offset, stride);
}

/* An error in one binding leaves the others to be made. */
static void bind_buffers(Context *ctx, VertexArray *array, GLuint first, GLsizei count, const GLuint *buffers,
                         const GLintptr *offsets, const GLsizei *strides)
{
    if (!array || !bindings_check_range(ctx, first, count, MAX_VERTEX_BINDINGS))
        return;
    for (GLsizei i = 0; i < count; i++) {
        VertexBinding *binding = edit_binding(ctx, array, first + (GLuint)i);
        Buffer *buffer;
        if (!buffers)
            attach_buffer(binding, NULL, 0, 4 * sizeof(GLfloat));
        else if (check_layout(ctx, offsets[i], strides[i]) && buffer_for_multi_bind(ctx, buffers[i], &buffer))
            attach_buffer(binding, buffer, offsets[i], strides[i]);
    }
}

void gl_BindVertexBuffers(Context *ctx, GLuint first, GLsizei count, const GLuint *buffers,
                          const GLintptr *offsets, const GLsizei *strides)
{
    bind_buffers(ctx, vertex_array_bound(ctx), first, count, buffers, offsets, strides);
}

void gl_VertexArrayVertexBuffers(Context *ctx, GLuint vaobj, GLuint first, GLsizei count,
                                 const GLuint *buffers, const GLintptr *offsets, const GLsizei *strides)
{
    bind_buffers(ctx, vertex_array_named(ctx, vaobj), first, count, buffers, offsets, strides);
}

static void set_divisor(Context *ctx, VertexArray *array, GLuint index, GLuint divisor)
{
    VertexBinding *binding = edit_binding(ctx, array, index);
    if (binding)
        binding->divisor = divisor;
}

void gl_VertexBindingDivisor(Context *ctx, GLuint bindingindex, GLuint divisor)
{
    set_divisor(ctx, vertex_array_bound_object(ctx), bindingindex, divisor);
}

void gl_VertexArrayBindingDivisor(Context *ctx, GLuint vaobj, GLuint bindingindex, GLuint divisor)
{
    set_divisor(ctx, vertex_array_named(ctx, vaobj), bindingindex, divisor);
}

void gl_VertexAttribDivisor(Context *ctx, GLuint index, GLuint divisor)
{
    VertexArray *array = vertex_check_attribute(ctx, index) ? vertex_array_bound(ctx) : NULL;
    choose_binding(ctx, array, index, index);
    set_divisor(ctx, array, index, divisor);
}

void vertex_set_pointer(Context *ctx, unsigned index, FormatRequest request, GLsizei stride,
                        const void *pointer)
{
    VertexArray *array = vertex_array_bound(ctx);
    AttributeFormat format;
    if (!array || !check_format(ctx, request, &format) || !check_layout(ctx, 0, stride))
        return;
    REQUIRE(
        ctx->buffers.array || !pointer || array == ctx->vertices.none, GL_INVALID_OPERATION,
        "no buffer is bound to GL_ARRAY_BUFFER, and a vertex array object has no arrays in client memory");

    array->attributes[index] =
        (AttributeArray){format,           request.is_long,  request.type == GL_HALF_FLOAT_OES,
                         .binding = index, .stride = stride, .pointer = pointer};
    VertexBinding *binding = &array->bindings[index];
    attach_buffer(binding, ctx->buffers.array, (GLintptr)pointer,
                  stride ? stride : (GLsizei)attribute_size(format));
    if (!binding->buffer && (uintptr_t)pointer >= LOWEST_ADDRESS)
        binding->client_memory = pointer;
    ctx->dirty |= PART_ATTRIBUTES;
}

void gl_VertexAttribPointer(Context *ctx, GLuint index, GLint size, GLenum type, GLboolean normalized,
                            GLsizei stride, const void *pointer)
{
    if (vertex_check_attribute(ctx, index))
        vertex_set_pointer(ctx, index, (FormatRequest){size, type, normalized}, stride, pointer);
}

void gl_VertexAttribIPointer(Context *ctx, GLuint index, GLint size, GLenum type, GLsizei stride,
                             const void *pointer)
{
    if (vertex_check_attribute(ctx, index))
        vertex_set_pointer(ctx, index, (FormatRequest){size, type, .integer = true}, stride, pointer);
}

void gl_VertexAttribLPointer(Context *ctx, GLuint index, GLint size, GLenum type, GLsizei stride,
                             const void *pointer)
{
    if (vertex_check_attribute(ctx, index))
        vertex_set_pointer(ctx, index, (FormatRequest){size, type, .is_long = true}, stride, pointer);
}
