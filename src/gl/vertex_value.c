/* Current attribute values: all of glVertexAttrib*, and the conversions that the older commands share. */
#include "gl/context.h"
#include "ir/evaluate.h"

typedef struct Component {
    double value;
    double largest; /* of its type, which normalizes to 1 */
} Component;

static float from_half(uint32_t half)
{
    uint32_t bits;
    ir_evaluate(IR_HALF_TO_FLOAT, 1, &bits, &half, &half, &half);
    return bits_float(bits);
}

ALWAYS_INLINE Component read_component(GLenum type, const void *values, unsigned index)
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
    case GL_HALF_FLOAT:
        return (Component){from_half(((const GLhalf *)values)[index]), 0};
    case GL_FIXED:
        return (Component){((const GLfixed *)values)[index] * 0x1p-16, 0};
    case GL_FLOAT:
        return (Component){((const GLfloat *)values)[index], 0};
    default:
        return (Component){((const GLdouble *)values)[index], 0};
    }
}

static Component unpack_component(GLenum type, GLuint packed, unsigned index)
{
    if (type == GL_UNSIGNED_INT_10F_11F_11F_REV) /* which are halves without a sign and the last bits */
        return (Component){from_half(index < 2 ? (packed >> 11 * index & 0x7ff) << 4 : packed >> 22 << 5), 0};
    int32_t range = index < 3 ? 1024 : 4;
    int32_t field = (int32_t)(packed >> 10 * index) & (range - 1);
    if (type == GL_UNSIGNED_INT_2_10_10_10_REV)
        return (Component){field, range - 1};
    int32_t half = range / 2;
    return (Component){field < half ? field : field - range, half - 1};
}

/* Signed values follow the rule of OpenGL 4.2 and later, which keeps 0 exact. */
ALWAYS_INLINE float component_value(Component component, bool normalized)
{
    bool divides = normalized && component.largest != 0;
    return (float)(divides ? MAX(component.value / component.largest, -1) : component.value);
}

ALWAYS_INLINE AttributeValue convert(GLenum type, unsigned components, bool normalized, const void *values)
{
    return (AttributeValue)(FloatValue){
        component_value(read_component(type, values, 0), normalized),
        components > 1 ? component_value(read_component(type, values, 1), normalized) : 0,
        components > 2 ? component_value(read_component(type, values, 2), normalized) : 0,
        components > 3 ? component_value(read_component(type, values, 3), normalized) : 1,
    };
}

/* The types that programs give by the hundred thousand have code of their own. */
AttributeValue vertex_value_convert(GLenum type, unsigned components, bool normalized, const void *values)
{
    switch (type) {
    case GL_FLOAT:
        return convert(GL_FLOAT, components, normalized, values);
    case GL_DOUBLE:
        return convert(GL_DOUBLE, components, normalized, values);
    case GL_UNSIGNED_BYTE:
        return convert(GL_UNSIGNED_BYTE, components, normalized, values);
    default:
        return convert(type, components, normalized, values);
    }
}

AttributeValue vertex_value_integers(GLenum type, unsigned components, const void *values)
{
    AttributeValue value = {0, 0, 0, 1};
    for (unsigned i = 0; i < components; i++)
        value[i] = (uint32_t)(int64_t)read_component(type, values, i).value;
    return value;
}

AttributeValue vertex_value_unpack(GLenum type, unsigned components, bool normalized, GLuint packed)
{
    FloatValue value = {0, 0, 0, 1};
    for (unsigned i = 0; i < components; i++)
        value[i] = component_value(unpack_component(type, packed, i), normalized);
    return (AttributeValue)value;
}

bool vertex_check_packed(Context *ctx, GLenum type)
{
    REQUIRE_OR(false, type == GL_INT_2_10_10_10_REV || type == GL_UNSIGNED_INT_2_10_10_10_REV,
               GL_INVALID_ENUM, "type is %s, not GL_INT_2_10_10_10_REV or GL_UNSIGNED_INT_2_10_10_10_REV",
               enum_name(type));
    return true;
}

static void set_value(Context *ctx, GLuint index, unsigned components, AttributeValue value)
{
    if (ctx->compatibility) {
        immediate_set(ctx, index ? index : LEGACY_VERTEX, components, value);
    } else {
        ctx->vertices.values[index] = value;
        ctx->dirty |= PART_ATTRIBUTES;
    }
}

void gl_VertexAttrib(Context *ctx, GLuint index, GLenum type, unsigned components, bool normalized,
                     const void *values)
{
    if (vertex_check_attribute(ctx, index))
        set_value(ctx, index, components, vertex_value_convert(type, components, normalized, values));
}

/* All four components count, as a missing last one is not the float 1. */
void gl_VertexAttribI(Context *ctx, GLuint index, GLenum type, unsigned components, const void *values)
{
    if (vertex_check_attribute(ctx, index))
        set_value(ctx, index, 4, vertex_value_integers(type, components, values));
}

void gl_VertexAttribP(Context *ctx, GLuint index, GLenum type, unsigned components, bool normalized,
                      GLuint value)
{
    bool has_floats = type == GL_UNSIGNED_INT_10F_11F_11F_REV && components < 4;
    if ((has_floats || vertex_check_packed(ctx, type)) && vertex_check_attribute(ctx, index))
        set_value(ctx, index, components, vertex_value_unpack(type, components, normalized, value));
}

/* The first half comes last, as that of attribute 0 makes a vertex. */
void gl_VertexAttribL(Context *ctx, GLuint index, unsigned components, const GLdouble *values)
{
    if (!vertex_check_attribute(ctx, index))
        return;
    union {
        GLdouble doubles[4];
        AttributeValue halves[2];
    } value = {{0, 0, 0, 1}};
    memcpy(value.doubles, values, components * sizeof *values);
    set_value(ctx, ATTRIBUTE_SECOND_HALF + index, 4, value.halves[1]);
    set_value(ctx, index, 4, value.halves[0]);
}
