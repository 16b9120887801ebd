/* Sees the vertices of the compatibility profile's ways of drawing. */
#pragma once

#include "recording.h"

/* Records 100 * red + x for each vertex, so that 302 is the vertex at 2 with a red of 3. */
static inline void record_red_and_x(void)
{
    record_result_of(GLSL(150 compatibility, flat out int result; void main() { result = int(100.0 * gl_Color.r + gl_Vertex.x); }));
    glColor3f(0, 0, 0);
}

#define assert_gives(primitive, commands, ...) \
    do { \
        begin_recording(primitive); \
        commands; \
        assert_recorded(end_recording(), __VA_ARGS__); \
    } while (0)

/* A primitive whose vertices have x from `first` on. */
static inline void give_vertices(GLenum mode, int first, int count)
{
    glBegin(mode);
    for (int x = first; x < first + count; x++)
        glVertex2i(x, 0);
    glEnd();
}

#define assert_floats(pname, ...) \
    do { \
        const GLfloat expected_floats[] = {__VA_ARGS__}; \
        GLfloat actual_floats[16]; \
        glGetFloatv(pname, actual_floats); \
        assert_memory_equal(actual_floats, expected_floats, sizeof expected_floats); \
    } while (0)

static inline void use_pixel_coordinates(void)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, TEST_SIZE, 0, TEST_SIZE, -1, 1);
    glMatrixMode(GL_MODELVIEW);
}
