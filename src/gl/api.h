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
