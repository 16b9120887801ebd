/* The labels that KHR_debug lets an application give its objects. */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/sync.h"
#include "gl/text_query.h"

static const NameTable *identifier_names(const Context *ctx, GLenum identifier)
{
    switch (identifier) {
    case GL_BUFFER:
        return &ctx->shared->buffers;
    case GL_DISPLAY_LIST:
        return ctx->compatibility ? &ctx->shared->lists : NULL;
    case GL_FRAMEBUFFER:
        return &ctx->framebuffers.names;
    case GL_PROGRAM:
    case GL_SHADER:
        return &ctx->shared->programs;
    case GL_PROGRAM_PIPELINE:
        return &ctx->programs.pipelines;
    case GL_QUERY:
        return &ctx->queries.names;
    case GL_RENDERBUFFER:
        return &ctx->shared->renderbuffers;
    case GL_SAMPLER:
        return &ctx->shared->samplers;
    case GL_TEXTURE:
        return &ctx->shared->textures;
    case GL_TRANSFORM_FEEDBACK:
        return &ctx->feedbacks.names;
    case GL_VERTEX_ARRAY:
        return &ctx->vertices.names;
    default:
        return NULL;
    }
}

static Object *require_object(Context *ctx, GLenum identifier, GLuint name)
{
    const NameTable *names = identifier_names(ctx, identifier);
    REQUIRE_OR(NULL, names, GL_INVALID_ENUM, "identifier %s is not a type of object", enum_name(identifier));
    Object *object = names == &ctx->shared->programs ? program_find_object(ctx, name, identifier)
                     : names == &ctx->shared->lists  ? list_find_object(ctx, name)
                                                     : names_find(names, name);
    REQUIRE_OR(NULL, object, GL_INVALID_VALUE, "name %u is not an existing %s", name, enum_name(identifier));
    return object;
}

static void set_label(Context *ctx, Object *object, GLsizei length, const GLchar *label)
{
    if (!object)
        return;
    char *copy = NULL;
    if (label) {
        size_t size = length < 0 ? strnlen(label, MAX_LABEL_LENGTH) : (size_t)length;
        REQUIRE(size < MAX_LABEL_LENGTH, GL_INVALID_VALUE,
                "the label is not shorter than GL_MAX_LABEL_LENGTH, %d", MAX_LABEL_LENGTH);
        copy = strndup(label, size);
        REQUIRE_MEMORY(copy);
    }
    free(object->label);
    object->label = copy;
}

static void get_label(Context *ctx, const Object *object, GLsizei bufSize, GLsizei *length, GLchar *label)
{
    if (!object)
        return;
    const char *text = object->label ? object->label : "";
    if (text_query(ctx, text, strlen(text), bufSize, length, label) && !label && length)
        *length = (GLsizei)strlen(text);
}

void gl_ObjectLabel(Context *ctx, GLenum identifier, GLuint name, GLsizei length, const GLchar *label)
{
    set_label(ctx, require_object(ctx, identifier, name), length, label);
}

void gl_ObjectPtrLabel(Context *ctx, const void *ptr, GLsizei length, const GLchar *label)
{
    set_label(ctx, sync_require(ctx, ptr), length, label);
}

void gl_GetObjectLabel(Context *ctx, GLenum identifier, GLuint name, GLsizei bufSize, GLsizei *length,
                       GLchar *label)
{
    get_label(ctx, require_object(ctx, identifier, name), bufSize, length, label);
}

void gl_GetObjectPtrLabel(Context *ctx, const void *ptr, GLsizei bufSize, GLsizei *length, GLchar *label)
{
    get_label(ctx, sync_require(ctx, ptr), bufSize, length, label);
}
