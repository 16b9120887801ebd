/* What any headless OpenGL program needs. A call that fails prints why and exits. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include "kit/matrix.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. */
void *allocate(size_t count, size_t size);
double milliseconds(void);
long peak_resident_kib(void);

typedef enum Profile { PROFILE_CORE, PROFILE_COMPATIBILITY } Profile;

/* Makes an OpenGL 3.3 context current, with no surface. */
void open_context(Profile profile);
void require_no_gl_error(void);

/* Builds and uses a program from two files of a folder. `defines` goes after each file's #version line. */
GLuint load_program(const char *folder, const char *vertex, const char *fragment, const char *defines);
/* The same for any stages, which their suffixes tell apart. The list ends with NULL. */
GLuint load_stages(const char *folder, const char *const *names, const char *defines);
/* These set a uniform of the program in use. */
void set_integer(GLuint program, const char *name, int value);
void set_vector(GLuint program, const char *name, Vector value);
void set_matrix(GLuint program, const char *name, Matrix value);

/* These bind what they make. */
GLuint make_buffer(GLenum target, const void *data, size_t size);
GLuint make_vertex_array(void);
/* Feeds an attribute with floats from the bound array buffer. */
void set_attribute(GLuint index, int components, size_t stride, size_t offset);
GLuint make_texture(GLenum target, GLenum min_filter, GLenum wrap);
/* A square, repeating, mipmapped texture from RGBA bytes. */
GLuint make_mipmapped_texture(GLenum format, int size, const uint8_t *texels);

typedef struct Target {
    GLuint framebuffer;
    GLuint texture; /* if it has one */
    int width, height;
} Target;

/* RGBA8 and depth. */
Target make_target(int width, int height, int samples);
/* A colour texture alone. */
Target make_texture_target(int width, int height, GLenum format);
/* A depth texture alone, for a sampler2DShadow. */
Target make_shadow_target(int size);
/* Binds it and sets the viewport. */
void use_target(Target target);
/* Leaves `to` bound. */
void resolve_target(Target from, Target to);

/* Saves the red, green and blue of RGBA pixels from glReadPixels. */
void save_png(const char *path, int width, int height, const uint8_t *pixels);
