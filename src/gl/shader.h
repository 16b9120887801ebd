/* Shader objects. They share their names with programs. */
#pragma once

#include "gl/object.h"
#include "glsl/glsl.h"
#include "spirv/spirv.h"

/* A shader that has been compiled or specialised, with copies of what it was made from. Zeros are none. */
typedef struct ShaderCode {
    Arena arena;
    StageKind kind;
    GlslUnit *unit; /* NULL for SPIR-V, which each link translates afresh */
    GlslSource glsl;
    size_t glsl_length;
    SpirvSource spirv;
} ShaderCode;

static inline bool shader_code_exists(const ShaderCode *code)
{
    return code->unit || code->spirv.binary;
}

/* These two fill a `code` that is none, and leave it so if they fail. */
GlslResult shader_code_compile(ShaderCode *code, StageKind kind, const GlslSource *source, Text *log);
SpirvResult shader_code_specialise(ShaderCode *code, const SpirvSource *source, Text *log);
void shader_code_free(ShaderCode *code);

typedef struct Shader {
    Object object;
    StageKind kind;
    unsigned attachments; /* it keeps its name while there are any */
    bool delete_pending;
    Text source;
    size_t *lengths; /* of the strings in the source; NULL until there is a source */
    size_t string_count;
    Text binary; /* a SPIR-V module, in place of the source */
    ShaderCode code;
    Text log;
} Shader;

bool object_is_shader(const Object *object);
/* The shader of that name, or NULL after recording an error. */
Shader *shader_require(Context *ctx, GLuint name);
/* Tells any watcher of a compile that began at the time from trace_clock. */
void shader_note_build(Context *ctx, const Shader *shader, uint64_t start, bool has_failed);
/* The StageKind of a constant such as GL_VERTEX_SHADER, or -1. The second records an error then. */
int shader_kind(GLenum type);
int shader_require_kind(Context *ctx, GLenum type);

void shader_attach(Shader *shader);
void shader_detach(Context *ctx, Shader *shader);
/* Drops the source or the module. */
void shader_forget_input(Shader *shader);

/* A new shader or program with a new name, or NULL after recording an error. */
void *shader_or_program_create(Context *ctx, size_t size, void (*destroy)(Object *object));
