/* The GLSL front end. Each call may run on any thread, and appends its messages to a log. */
#pragma once

#include "base/text.h"
#include "shader/module.h"

typedef enum GlslResult { GLSL_OK, GLSL_ERROR, GLSL_OUT_OF_MEMORY } GlslResult;

/* One checked shader object. Immutable, and independent of its source text. */
typedef struct GlslUnit GlslUnit;

/* The strings of glShaderSource, which may hold any bytes. */
typedef struct GlslSource {
    const char *text; /* all the strings, joined */
    const size_t *lengths;
    size_t count;
    bool compatibility; /* the context has that profile */
    bool es;            /* the context is OpenGL ES */
} GlslSource;

GlslResult glsl_compile(StageKind kind, const GlslSource *source, Text *log, GlslUnit **unit);
/* Takes NULL. */
void glsl_unit_free(GlslUnit *unit);

/* Joins the units of one stage into a module, which is independent of them. */
GlslResult glsl_link(GlslUnit *const *units, size_t count, Text *log, ShaderModule **module);
