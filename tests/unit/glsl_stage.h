/* Compiles and links shaders through the front end alone, as a compatibility context does. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "glsl/glsl.h"

enum { MOST_UNITS = 2 };

/* The sources end at a NULL or at MOST_UNITS. `module` may be NULL, to compile only. */
static inline GlslResult build_stage(StageKind stage, const char *const *sources, Text *log,
                                     ShaderModule **module)
{
    GlslUnit *units[MOST_UNITS] = {0};
    GlslResult result = GLSL_OK;
    size_t count = 0;
    for (; count < MOST_UNITS && sources[count] && result == GLSL_OK; count++) {
        size_t length = strlen(sources[count]);
        result = glsl_compile(stage, &(GlslSource){sources[count], &length, 1, .compatibility = true}, log,
                              &units[count]);
    }
    if (result == GLSL_OK && module)
        result = glsl_link(units, count, log, module);
    for (size_t i = 0; i < count; i++)
        glsl_unit_free(units[i]);
    return result;
}
