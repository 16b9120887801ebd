/* A linked program's resources as OpenGL shows them. The glGetProgramResource* commands and the older
 * glGetActive* ones are both views of these. */
#pragma once

#include "gl/program_object.h"

/* The constant for each, such as GL_UNIFORM. */
extern const GLenum resource_interfaces[INTERFACE_COUNT];

/* The resource with an index, or NULL after recording an error. */
const Resource *resource_require(Context *ctx, const ResourceList *list, GLuint index);

/* The constant, such as GL_FLOAT_VEC3, for a variable's type; GL_NONE for any other resource. */
GLenum resource_type(const Resource *resource);

/* Writes at most `room` values of a property that the resource has, and returns how many it wrote. */
GLsizei resource_property(const Program *program, Interface interface, GLuint index, GLenum property,
                          GLsizei room, GLint *values);

/* The whole of a command that gets one property of a resource by one of `names`, which stand for properties.
 */
void resource_get_by_older_name(Context *ctx, GLuint program, Interface interface, GLuint index,
                                const Property *names, size_t count, GLenum pname, GLint *params);
