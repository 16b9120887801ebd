/* Queries of vertex arrays and current attribute values (section 10.5 of OpenGL 4.6). */
#include "gl/context.h"
#include "gl/state_value.h"

void gl_GetVertexArrayiv(Context *ctx, GLuint vaobj, GLenum pname, GLint *param)
{
    const VertexArray *array = vertex_array_named(ctx, vaobj);
    if (!array)
        return;
    REQUIRE(pname == GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_INVALID_ENUM,
            "pname is %s, not GL_ELEMENT_ARRAY_BUFFER_BINDING", enum_name(pname));

    *param = (GLint)object_name(array->elements);
}

/* The properties of an attribute that a named and a bound vertex array both report. */
static bool attribute_property(const VertexArray *array, GLuint index, GLenum pname, GLint64 *value)
{
    const AttributeArray *attribute = &array->attributes[index];
    const VertexBinding *binding = &array->bindings[attribute->binding];
    AttributeFormat format = attribute->format;
    const Property properties[] = {
        {GL_VERTEX_ATTRIB_ARRAY_ENABLED, array->enabled >> index & 1},
        {GL_VERTEX_ATTRIB_ARRAY_SIZE, format.bgra ? GL_BGRA : format.components},
        {GL_VERTEX_ATTRIB_ARRAY_STRIDE, attribute->stride},
        {GL_VERTEX_ATTRIB_ARRAY_TYPE,
         attribute->has_oes_type ? GL_HALF_FLOAT_OES : vertex_type_enum(format.type)},
        {GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, format.normalized},
        {GL_VERTEX_ATTRIB_ARRAY_INTEGER, format.integer},
        {GL_VERTEX_ATTRIB_ARRAY_LONG, attribute->is_long},
        {GL_VERTEX_ATTRIB_ARRAY_DIVISOR, binding->divisor},
        {GL_VERTEX_ATTRIB_RELATIVE_OFFSET, attribute->relative_offset},
        {GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, object_name(binding->buffer)},
    };
    return property_find(properties, COUNT(properties), pname, value);
}

static bool binding_property(const VertexBinding *binding, GLenum pname, GLint64 *value)
{
    const Property properties[] = {
        {GL_VERTEX_BINDING_STRIDE, binding->stride},
        {GL_VERTEX_BINDING_DIVISOR, binding->divisor},
        {GL_VERTEX_BINDING_BUFFER, object_name(binding->buffer)},
    };
    return property_find(properties, COUNT(properties), pname, value);
}

/* Which limit the index has depends on pname, so the look-up comes first, at an index that is safe. */
void gl_GetVertexArrayIndexediv(Context *ctx, GLuint vaobj, GLuint index, GLenum pname, GLint *param)
{
    const VertexArray *array = vertex_array_named(ctx, vaobj);
    if (!array)
        return;
    GLint64 value;
    bool of_attribute = attribute_property(array, index % MAX_ATTRIBUTES, pname, &value);
    REQUIRE(of_attribute || binding_property(&array->bindings[index % MAX_VERTEX_BINDINGS], pname, &value),
            GL_INVALID_ENUM, "pname %s is not a 32-bit property of an attribute or a binding",
            enum_name(pname));

    if (of_attribute ? vertex_check_attribute(ctx, index) : vertex_check_binding(ctx, index))
        *param = (GLint)value;
}

void gl_GetVertexArrayIndexed64iv(Context *ctx, GLuint vaobj, GLuint index, GLenum pname, GLint64 *param)
{
    const VertexArray *array = vertex_array_named(ctx, vaobj);
    if (!array)
        return;
    REQUIRE(pname == GL_VERTEX_BINDING_OFFSET, GL_INVALID_ENUM, "pname is %s, not GL_VERTEX_BINDING_OFFSET",
            enum_name(pname));

    if (vertex_check_binding(ctx, index))
        *param = array->bindings[index].offset;
}

/* The current value's bits are read as `current_type`, of which VALUE_INT64 stands for doubles. */
static void get_attribute(Context *ctx, GLuint index, GLenum pname, ValueType current_type, GLenum type,
                          void *params)
{
    if (!vertex_check_attribute(ctx, index))
        return;
    if (pname == GL_CURRENT_VERTEX_ATTRIB) {
        REQUIRE(index || !ctx->compatibility, GL_INVALID_OPERATION,
                "attribute 0 makes vertices, and has no current value");
        const AttributeValue halves[] = {ctx->vertices.values[index],
                                         ctx->vertices.values[ATTRIBUTE_SECOND_HALF + index]};
        if (current_type == VALUE_INT64)
            memcpy(params, halves, sizeof halves);
        else
            state_value_convert(current_type, ctx->vertices.current[index], 4, type, params);
        return;
    }
    const VertexArray *array = vertex_array_bound(ctx);
    if (!array)
        return;
    GLint64 value = array->attributes[index].binding;
    REQUIRE(pname == GL_VERTEX_ATTRIB_BINDING || attribute_property(array, index, pname, &value),
            GL_INVALID_ENUM, "pname %s is not a property of an attribute", enum_name(pname));
    state_value_convert(VALUE_UNSIGNED, &(GLuint){(GLuint)value}, 1, type, params);
}

void gl_GetVertexAttribdv(Context *ctx, GLuint index, GLenum pname, GLdouble *params)
{
    get_attribute(ctx, index, pname, VALUE_FLOAT, GL_DOUBLE, params);
}

void gl_GetVertexAttribLdv(Context *ctx, GLuint index, GLenum pname, GLdouble *params)
{
    get_attribute(ctx, index, pname, VALUE_INT64, GL_DOUBLE, params);
}

void gl_GetVertexAttribfv(Context *ctx, GLuint index, GLenum pname, GLfloat *params)
{
    get_attribute(ctx, index, pname, VALUE_FLOAT, GL_FLOAT, params);
}

void gl_GetVertexAttribiv(Context *ctx, GLuint index, GLenum pname, GLint *params)
{
    get_attribute(ctx, index, pname, VALUE_FLOAT, GL_INT, params);
}

void gl_GetVertexAttribIiv(Context *ctx, GLuint index, GLenum pname, GLint *params)
{
    get_attribute(ctx, index, pname, VALUE_INT, GL_INT, params);
}

void gl_GetVertexAttribIuiv(Context *ctx, GLuint index, GLenum pname, GLuint *params)
{
    get_attribute(ctx, index, pname, VALUE_UNSIGNED, GL_INT, params);
}

void gl_GetVertexAttribPointerv(Context *ctx, GLuint index, GLenum pname, void **pointer)
{
    const VertexArray *array = vertex_check_attribute(ctx, index) ? vertex_array_bound(ctx) : NULL;
    if (!array)
        return;
    REQUIRE(pname == GL_VERTEX_ATTRIB_ARRAY_POINTER, GL_INVALID_ENUM,
            "pname is %s, not GL_VERTEX_ATTRIB_ARRAY_POINTER", enum_name(pname));

    *pointer = (void *)array->attributes[index].pointer;
}
