/* Shader objects. They share their names with programs. */
#pragma once

#include "gl/object.h"
#include "glsl/glsl.h"

typedef struct Shader {
    Object object;
    StageKind kind;
    unsigned attachments; /* it keeps its name while there are any */
    bool delete_pending;
    Text source;
    size_t *lengths; /* of the strings in the source; NULL until there is a source */
    size_t string_count;
    GlslUnit *unit; /* NULL unless the last compilation succeeded */
    Text log;
} Shader;

bool object_is_shader(const Object *object);
/* The shader of that name, or NULL after recording an error. */
Shader *shader_require(Context *ctx, GLuint name);

void shader_attach(Shader *shader);
void shader_detach(Context *ctx, Shader *shader);

/* A new shader or program with a new name, or NULL after recording an error. */
void *shader_or_program_create(Context *ctx, size_t size, void (*destroy)(Object *object));
