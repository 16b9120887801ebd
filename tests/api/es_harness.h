/* What the tests of OpenGL ES share: the enums of its extensions, and the types of their commands, which LOAD
 * declares. The core commands that OpenGL has too are called by the same names. */
#pragma once

#include "egl_harness.h"

#include <GLES2/gl2platform.h>
#undef GL_GLEXT_PROTOTYPES
#include <GLES2/gl2ext.h>

/* Fails unless the call gives this error. */
#define assert_gives_error(error, call) \
    do { \
        call; \
        assert_gl_error(error); \
    } while (0)

/* Binds a new vertex array object. */
static inline GLuint make_vertex_array(void)
{
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    return array;
}
