/* Small programs, each with one classic mistake that it can also be run without. See gallery.c. */
#pragma once

#include "../api/harness.h"

/* It starts in a fresh context, and its picture is read back when it returns. */
typedef struct Exhibit {
    const char *name;
    void (*run)(bool is_mended);
    const char *words; /* that explain the mistake; NULL for a program that is right, however it looks */
    int (*set_up)(void **state); /* NULL for the core profile */
} Exhibit;

#define EXHIBIT(function, ...) \
    { \
#function, function, __VA_ARGS__ \
    }

/* Each ends with one that has no name. */
extern const Exhibit state_exhibits[], resource_exhibits[], innocent_exhibits[];

#define PLAIN_VERTEX_SHADER \
    GLSL(330, layout(location = 0) in vec2 position; uniform vec4 shift; \
         void main() { gl_Position = vec4(position, 0, 1) + shift; })
#define GREEN_FRAGMENT_SHADER GLSL(330, out vec4 colour; void main() { colour = vec4(0, 1, 0, 1); })

/* Feeds location 0 the corners of an anticlockwise triangle in the middle of the view. */
void feed_triangle(void);
/* That, a clear, and a program of the given shaders, or for NULL of the two above. */
GLuint set_scene(const char *vertex, const char *fragment);
/* Moves what the plain vertex shader draws. */
void shift(float x, float y, float z, float w);
void draw_triangle(void);
void read_picture(void);
