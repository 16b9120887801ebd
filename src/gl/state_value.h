/* Converts state to the type that a query asks for (section 2.2.2 of OpenGL 4.6). */
#pragma once

#include "gl/api.h"

/* How state is stored. */
typedef enum ValueType {
    VALUE_BOOL,
    VALUE_BITS, /* each value is a bit of one byte */
    VALUE_INT,
    VALUE_UNSIGNED, /* keeps its bits as a GLint, so that a mask can be saved and restored */
    VALUE_INT64,
    VALUE_FLOAT,
    VALUE_NORMALIZED, /* a float whose 1 is the largest integer */
    VALUE_OBJECT,     /* a pointer, for which the name stands */
} ValueType;

/* `to_type` is GL_BOOL, GL_INT, GL_INT64_ARB, GL_FLOAT or GL_DOUBLE. */
void state_value_convert(ValueType type, const void *from, unsigned count, GLenum to_type, void *to);
/* The same for one of a table of integers. False if it has none of that name. */
bool state_value_of_property(const Property *properties, size_t count, GLenum name, GLenum to_type, void *to);
