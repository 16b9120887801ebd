/* The commands of ARB_shader_objects that take either kind of object. Its others are aliases. */
#include "gl/context.h"

void gl_DeleteObjectARB(Context *ctx, GLhandleARB obj)
{
    (gl_IsShader(ctx, obj) ? gl_DeleteShader : gl_DeleteProgram)(ctx, obj);
}

GLhandleARB gl_GetHandleARB(Context *ctx, GLenum pname)
{
    REQUIRE_OR(0, pname == GL_PROGRAM_OBJECT_ARB, GL_INVALID_ENUM, "pname is %s, not GL_PROGRAM_OBJECT_ARB",
               enum_name(pname));
    return object_name(ctx->programs.current);
}

void gl_GetObjectParameterivARB(Context *ctx, GLhandleARB obj, GLenum pname, GLint *params)
{
    bool is_shader = gl_IsShader(ctx, obj);
    if (pname == GL_OBJECT_TYPE_ARB && (is_shader || gl_IsProgram(ctx, obj)))
        *params = is_shader ? GL_SHADER_OBJECT_ARB : GL_PROGRAM_OBJECT_ARB;
    else
        (is_shader ? gl_GetShaderiv : gl_GetProgramiv)(ctx, obj, pname, params);
}

void gl_GetObjectParameterfvARB(Context *ctx, GLhandleARB obj, GLenum pname, GLfloat *params)
{
    /* No parameter is negative, so this survives only an error. */
    GLint value = -1;
    gl_GetObjectParameterivARB(ctx, obj, pname, &value);
    if (value >= 0)
        *params = (GLfloat)value;
}

void gl_GetInfoLogARB(Context *ctx, GLhandleARB obj, GLsizei maxLength, GLsizei *length, GLcharARB *infoLog)
{
    (gl_IsShader(ctx, obj) ? gl_GetShaderInfoLog : gl_GetProgramInfoLog)(ctx, obj, maxLength, length,
                                                                         infoLog);
}

void gl_GetAttachedObjectsARB(Context *ctx, GLhandleARB containerObj, GLsizei maxCount, GLsizei *count,
                              GLhandleARB *obj)
{
    gl_GetAttachedShaders(ctx, containerObj, maxCount, count, obj);
}
