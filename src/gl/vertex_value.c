/* Current attribute values: all of glVertexAttrib*. */
#include "gl/context.h"

typedef struct Component {
    double value;
    double largest; /* of its type, which normalizes to 1 */
} Component;

static Component read_component(GLenum type, const void *values, unsigned index)
{
    switch (type) {
    case GL_BYTE:
        return (Component){((const GLbyte *)values)[index], INT8_MAX};
    case GL_UNSIGNED_BYTE:
        return (Component){((const GLubyte *)values)[index], UINT8_MAX};
    case GL_SHORT:
        return (Component){((const GLshort *)values)[index], INT16_MAX};
    case GL_UNSIGNED_SHORT:
        return (Component){((const GLushort *)values)[index], UINT16_MAX};
    case GL_INT:
        return (Component){((const GLint *)values)[index], INT32_MAX};
    case GL_UNSIGNED_INT:
        return (Component){((const GLuint *)values)[index], UINT32_MAX};
    case GL_FLOAT:
        return (Component){((const GLfloat *)values)[index], 1};
    default:
        return (Component){((const GLdouble *)values)[index], 1};
    }
}

static Component unpack_component(GLenum type, GLuint packed, unsigned index)
{
    int32_t range = index < 3 ? 1024 : 4;
    int32_t field = (int32_t)(packed >> 10 * index) & (range - 1);
    if (type == GL_UNSIGNED_INT_2_10_10_10_REV)
        return (Component){field, range - 1};
    int32_t half = range / 2;
    return (Component){field < half ? field : field - range, half - 1};
}

/* Signed values follow the rule of OpenGL 4.2 and later, which keeps 0 exact. */
static uint32_t component_bits(Component component, bool normalized)
{
    return float_bits((float)(normalized ? MAX(component.value / component.largest, -1) : component.value));
}

/* The value that is about to be set, reset to (0, 0, 0, one). NULL after recording an error. */
static uint32_t *edit_value(Context *ctx, GLuint index, uint32_t one)
{
    if (!vertex_check_attribute(ctx, index))
        return NULL;
    ctx->dirty |= PART_ATTRIBUTES;
    return memcpy(ctx->vertices.current[index], (uint32_t[]){0, 0, 0, one},
                  sizeof ctx->vertices.current[index]);
}

void gl_VertexAttrib(Context *ctx, GLuint index, GLenum type, unsigned components, bool normalized,
                     const void *values)
{
    uint32_t *current = edit_value(ctx, index, float_bits(1));
    for (unsigned i = 0; current && i < components; i++)
        current[i] = component_bits(read_component(type, values, i), normalized);
}

void gl_VertexAttribI(Context *ctx, GLuint index, GLenum type, unsigned components, const void *values)
{
    uint32_t *current = edit_value(ctx, index, 1);
    for (unsigned i = 0; current && i < components; i++)
        current[i] = (uint32_t)(int64_t)read_component(type, values, i).value;
}

void gl_VertexAttribP(Context *ctx, GLuint index, GLenum type, unsigned components, bool normalized,
                      GLuint value)
{
    REQUIRE(type == GL_INT_2_10_10_10_REV || type == GL_UNSIGNED_INT_2_10_10_10_REV, GL_INVALID_ENUM,
            "type is %s, not GL_INT_2_10_10_10_REV or GL_UNSIGNED_INT_2_10_10_10_REV", enum_name(type));

    uint32_t *current = edit_value(ctx, index, float_bits(1));
    for (unsigned i = 0; current && i < components; i++)
        current[i] = component_bits(unpack_component(type, value, i), normalized);
}
