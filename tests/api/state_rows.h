/* The rows of a specification's state tables that glGet answers, and how they are checked. */
#pragma once

#include <math.h>

#include "harness.h"

typedef struct Row {
    const char *name;
    GLenum pname;
    bool is_indexed;
    size_t count;
    double values[8];
} Row;

/* clang-format off */
#define ROW(pname, ...) {#pname, pname, false, COUNT(((double[]){__VA_ARGS__})), {__VA_ARGS__}}
#define INDEXED(pname, ...) {#pname, pname, true, COUNT(((double[]){__VA_ARGS__})), {__VA_ARGS__}}
/* clang-format on */

typedef enum Relation { EQUAL, AT_LEAST, AT_MOST } Relation;

static inline bool row_holds(const Row *row, Relation relation)
{
    GLfloat values[16];
    for (size_t i = 0; i < COUNT(values); i++)
        values[i] = NAN;
    if (row->is_indexed)
        glGetFloati_v(row->pname, 0, values);
    else
        glGetFloatv(row->pname, values);

    bool holds = glGetError() == GL_NO_ERROR;
    for (size_t i = 0; i < row->count; i++) {
        float actual = values[i], wanted = (float)row->values[i];
        holds &= relation == EQUAL      ? actual == wanted
                 : relation == AT_LEAST ? actual >= wanted
                                        : actual <= wanted;
    }
    if (!holds)
        print_error("%s begins with %g\n", row->name, values[0]);
    return holds;
}

static inline void check_rows(const Row *rows, size_t count, Relation relation)
{
    size_t failures = 0;
    for (size_t i = 0; i < count; i++)
        failures += !row_holds(&rows[i], relation);
    assert_int_equal(failures, 0);
}
