/* The values of glTexParameter* and its relatives, which come in four types. */
#pragma once

#include "gl/state_value.h"

/* Pure integers differ from others only in a colour, where they are not normalised. */
typedef enum ParameterType {
    PARAMETER_FLOAT,
    PARAMETER_INT,
    PARAMETER_PURE_INT,
    PARAMETER_PURE_UINT
} ParameterType;

typedef struct ParameterInput {
    ParameterType type;
    const void *values;
    bool is_vector;
} ParameterInput;

typedef struct ParameterOutput {
    ParameterType type;
    void *values;
} ParameterOutput;

GLfloat parameter_read_float(ParameterInput input);
GLint parameter_read_int(ParameterInput input, unsigned index);
void parameter_write_int(ParameterOutput output, GLint64 value);
void parameter_write(ParameterOutput output, ValueType type, const void *values, unsigned count);

/* A colour is kept as the bits of floats, or of pure integers. */
void parameter_read_colour(ParameterInput input, uint32_t colour[4]);
void parameter_write_colour(ParameterOutput output, const uint32_t colour[4]);

/* Defines the four commands that set a parameter, from a function of a ParameterInput. */
#define WITHOUT_PARENTHESES(...) __VA_ARGS__
#define PARAMETER_COMMANDS(Name, set, parameters, arguments) \
    void gl_##Name##f(WITHOUT_PARENTHESES parameters, GLfloat param) \
    { \
        set(WITHOUT_PARENTHESES arguments, (ParameterInput){PARAMETER_FLOAT, &param}); \
    } \
    void gl_##Name##i(WITHOUT_PARENTHESES parameters, GLint param) \
    { \
        set(WITHOUT_PARENTHESES arguments, (ParameterInput){PARAMETER_INT, &param}); \
    } \
    void gl_##Name##fv(WITHOUT_PARENTHESES parameters, const GLfloat *params) \
    { \
        set(WITHOUT_PARENTHESES arguments, (ParameterInput){PARAMETER_FLOAT, params, true}); \
    } \
    void gl_##Name##iv(WITHOUT_PARENTHESES parameters, const GLint *params) \
    { \
        set(WITHOUT_PARENTHESES arguments, (ParameterInput){PARAMETER_INT, params, true}); \
    }
