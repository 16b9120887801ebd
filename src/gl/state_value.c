#include "gl/state_value.h"

#include <math.h>

#include "gl/object.h"

typedef struct Value {
    GLint64 integer;
    double real;
} Value;

static Value whole(GLint64 integer)
{
    return (Value){integer, (double)integer};
}

static GLint64 nearest_integer(double real)
{
    if (fabs(real) < 0x1p63)
        return llround(real);
    return real > 0 ? INT64_MAX : real < 0 ? INT64_MIN : 0;
}

static Value read_value(ValueType type, const void *from, unsigned index)
{
    switch (type) {
    case VALUE_BOOL:
        return whole(((const bool *)from)[index]);
    case VALUE_BITS:
        return whole(*(const uint8_t *)from >> index & 1);
    case VALUE_INT:
        return whole(((const GLint *)from)[index]);
    case VALUE_UNSIGNED:
        return whole(((const GLuint *)from)[index]);
    case VALUE_INT64:
        return whole(((const GLint64 *)from)[index]);
    case VALUE_OBJECT:
        return whole(object_name(((void *const *)from)[index]));
    default: {
        float real;
        memcpy(&real, (const char *)from + index * sizeof real, sizeof real);
        return (Value){nearest_integer(type == VALUE_FLOAT ? real : CLAMP((double)real, -1, 1) * INT32_MAX),
                       real};
    }
    }
}

void state_value_convert(ValueType type, const void *from, unsigned count, GLenum to_type, void *to)
{
    for (unsigned i = 0; i < count; i++) {
        Value value = read_value(type, from, i);
        switch (to_type) {
        case GL_BOOL:
            ((GLboolean *)to)[i] = value.real != 0;
            break;
        case GL_INT:
            ((GLint *)to)[i] =
                (GLint)(type == VALUE_UNSIGNED ? value.integer : CLAMP(value.integer, INT32_MIN, INT32_MAX));
            break;
        case GL_INT64_ARB:
            ((GLint64 *)to)[i] = value.integer;
            break;
        case GL_FLOAT:
            ((GLfloat *)to)[i] = (GLfloat)value.real;
            break;
        default:
            ((GLdouble *)to)[i] = value.real;
        }
    }
}

bool state_value_of_property(const Property *properties, size_t count, GLenum name, GLenum to_type, void *to)
{
    GLint64 value;
    if (!property_find(properties, count, name, &value))
        return false;
    state_value_convert(VALUE_UNSIGNED, &(GLuint){(GLuint)value}, 1, to_type, to);
    return true;
}
