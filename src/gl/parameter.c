#include "gl/parameter.h"

static ValueType value_type(ParameterType type)
{
    if (type == PARAMETER_FLOAT)
        return VALUE_FLOAT;
    return type == PARAMETER_PURE_UINT ? VALUE_UNSIGNED : VALUE_INT;
}

GLfloat parameter_read_float(ParameterInput input)
{
    GLfloat value;
    state_value_convert(value_type(input.type), input.values, 1, GL_FLOAT, &value);
    return value;
}

GLint parameter_read_int(ParameterInput input, unsigned index)
{
    GLint64 values[4];
    state_value_convert(value_type(input.type), input.values, index + 1, GL_INT64_ARB, values);
    return (GLint)CLAMP(values[index], INT32_MIN, INT32_MAX);
}

void parameter_write(ParameterOutput output, ValueType type, const void *values, unsigned count)
{
    state_value_convert(type, values, count, output.type == PARAMETER_FLOAT ? GL_FLOAT : GL_INT,
                        output.values);
}

void parameter_write_int(ParameterOutput output, GLint64 value)
{
    parameter_write(output, VALUE_INT64, &value, 1);
}

void parameter_read_colour(ParameterInput input, uint32_t colour[4])
{
    memcpy(colour, input.values, 4 * sizeof *colour);
    for (unsigned i = 0; input.type == PARAMETER_INT && i < 4; i++)
        colour[i] = float_bits((float)MAX((double)parameter_read_int(input, i) / INT32_MAX, -1.0));
}

void parameter_write_colour(ParameterOutput output, const uint32_t colour[4])
{
    if (output.type == PARAMETER_INT)
        parameter_write(output, VALUE_NORMALIZED, colour, 4);
    else
        memcpy(output.values, colour, 4 * sizeof *colour);
}
