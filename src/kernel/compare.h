/* The comparisons of the depth, stencil and shadow tests. */
#pragma once

#include "ir/builder.h"

/* Bit 0 passes less, bit 1 equal and bit 2 greater: the order of GL_NEVER to GL_ALWAYS. */
typedef enum Compare {
    COMPARE_NEVER,
    COMPARE_LESS,
    COMPARE_EQUAL,
    COMPARE_LESS_EQUAL,
    COMPARE_GREATER,
    COMPARE_NOT_EQUAL,
    COMPARE_GREATER_EQUAL,
    COMPARE_ALWAYS,
} Compare;

/* x against y, which are both floats or both signed ints. */
IrValue compare_build(IrBuilder *b, Compare compare, IrValue x, IrValue y);
