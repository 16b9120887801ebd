/* OpenGL's types and constants, and how an entry point reports an error. */
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>

#include "base/macros.h"

typedef struct Context Context;

/* Records an error, and reports it through KHR_debug after the name of the call in progress. */
void context_error(Context *ctx, GLenum error, const char *format, ...) PRINTF_LIKE(3);

/* A name for an enum in a message; valid for the thread's next few calls. */
const char *enum_name(GLenum value);

/* The first place of an enum in a list, or -1. */
static inline int enum_index(const GLenum *list, size_t count, GLenum value)
{
    for (size_t i = 0; i < count; i++)
        if (list[i] == value)
            return (int)i;
    return -1;
}
#define ENUM_INDEX(list, value) enum_index(list, COUNT(list), value)

/* One answer in a table of an object's parameters. */
typedef struct Property {
    GLenum name;
    GLint64 value;
} Property;

static inline bool property_find(const Property *properties, size_t count, GLenum name, GLint64 *value)
{
    for (size_t i = 0; i < count; i++) {
        if (properties[i].name == name) {
            *value = properties[i].value;
            return true;
        }
    }
    return false;
}

/* Unless the condition holds, records an error and returns `result`, or nothing. */
#define REQUIRE_OR(result, condition, error, ...) \
    do { \
        if (!(condition)) { \
            context_error(ctx, error, __VA_ARGS__); \
            return result; \
        } \
    } while (0)
#define REQUIRE(condition, error, ...) REQUIRE_OR(, condition, error, __VA_ARGS__)
#define REQUIRE_MEMORY_OR(result, condition) REQUIRE_OR(result, condition, GL_OUT_OF_MEMORY, "memory ran out")
#define REQUIRE_MEMORY(condition) REQUIRE_MEMORY_OR(, condition)
