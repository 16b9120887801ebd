/* The rows of a specification's state tables that belong to objects, and how they are checked. */
#pragma once

#include "programs.h"

typedef struct Row {
    const char *name;
    GLenum pname;
    GLint value;
} Row;

/* clang-format off */
#define ROW(pname, value) {#pname, pname, value}
/* clang-format on */

enum { UNWRITTEN = -12345 };

static inline void check_row(const Row *row, GLint64 value)
{
    GLenum error = glGetError();
    if (error != GL_NO_ERROR || value != row->value)
        fail_msg("%s is %ld with the error %#x, not %d", row->name, (long)value, error, row->value);
}

/* The query is given its first arguments, and then each pname and a place for one value of the type. */
#define assert_rows(rows, Type, query, ...) \
    for (size_t row = 0; row < COUNT(rows); row++) { \
        Type value = UNWRITTEN; \
        query(__VA_ARGS__, (rows)[row].pname, &value); \
        check_row(&(rows)[row], (GLint64)value); \
    }

/* Likewise, for a query that ends with a size, a length and a string. */
#define assert_empty(query, ...) \
    do { \
        char text[8] = "x"; \
        GLsizei length = UNWRITTEN; \
        query(__VA_ARGS__, sizeof text, &length, text); \
        assert_int_equal(length, 0); \
        assert_string_equal(text, ""); \
    } while (0)
