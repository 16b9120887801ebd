/* What the scenes share.
 *
 * A scene must send the same bytes on every machine. So it calls no libm, and its random numbers are a pure
 * function of their index: a sequence would depend on the order in which a compiler evaluates arguments. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
/* The body of a shader, written as code. It is GLSL 4.60 of the compatibility profile. */
#define GLSL(...) #__VA_ARGS__

/* Odd, and more than a tile each way. */
enum { WIDTH = 139, HEIGHT = 101, MAX_SCALE = 4 };

/* A scene starts in a new context, with a cleared framebuffer that has depth and stencil. */
typedef struct Scene {
    const char *name;
    void (*draw)(unsigned seed);
    GLenum format;   /* of its colour; none means OSMesa's own buffer */
    GLsizei samples; /* 0 without multisampling */
    GLsizei scale;   /* of its width and height; 0 means 1 */
    unsigned seed;
} Scene;

#define SCENE(function, ...) \
    { \
#function, function, __VA_ARGS__ \
    }

/* Each list ends with an entry without a name. */
extern const Scene geometry_scenes[], shader_scenes[], stage_scenes[], texture_scenes[], fragment_scenes[],
    legacy_scenes[], random_scenes[];

/* Adds results that are not pixels to the scene's hash. */
void record(const void *data, size_t size);

uint32_t noise(unsigned seed, unsigned index);
float noise_between(unsigned seed, unsigned index, float low, float high);
/* 64 KiB, until the next call. */
const uint8_t *noise_bytes(unsigned seed);
/* Close to the sine of a number of turns. */
float wave(float turns);

/* Links and uses a program. A missing vertex shader passes on the `colour` of draw_soup. A fragment shader
 * has `out vec4 result` declared for it. */
typedef struct Stages {
    const char *vertex, *control, *evaluation, *geometry, *fragment, *compute;
    const char *captured; /* the name of an output, for transform feedback */
} Stages;
GLuint use_stages(Stages stages);
/* The program that shows draw_soup's colours. */
GLuint use_colours(void);

/* A program for `cover`. The fragment shader also has `uv`, from 0 to 1 across the viewport, and `ground`,
 * the place on a plane that runs off to the horizon. */
GLuint use_cover(const char *fragment);
void cover(void);

/* Sets the viewport to one cell of a grid. */
void enter_cell(unsigned index, unsigned columns, unsigned rows);

/* Random vertices in perspective, in clusters of about this radius. Some are beyond the near and far planes.
 */
void draw_soup(GLenum mode, unsigned seed, unsigned count, float radius);
/* Through glBegin, with normals and texture coordinates, in perspective. */
void draw_torus(unsigned rings);

GLuint bind_buffer(GLenum target, const void *data, size_t size);
/* It has no need of mipmaps. */
GLuint bind_texture(GLenum target);
/* A 32×32 chequer with ramps, noise and mipmaps. */
GLuint bind_chequer(GLenum format);

/* Until end_picture, drawing goes to a new colour or depth texture of the usual size, which is also bound. */
GLuint begin_picture(GLenum format);
void end_picture(void);
/* Fills the viewport from the texture that is bound. */
void show_texture(void);
/* Binds a new framebuffer of renderbuffers. */
GLuint bind_framebuffer(GLenum format, GLsizei samples, GLsizei width, GLsizei height);
