/* Drawing primitives from arrays of plain vertices, for the tests of rasterisation. */
#pragma once

#include "../random.h"
#include "harness.h"

typedef struct Vertex {
    float position[4];
    float colour[4];
} Vertex;

/* Passes `colour` on, with the given qualifiers. */
#define COLOUR_VERTEX_SHADER(qualifiers) \
    "#version 330\n" \
    "layout(location = 0) in vec4 position; layout(location = 1) in vec4 vertex_colour;\n" qualifiers \
    " out vec4 colour;\n" \
    "void main() { gl_Position = position; colour = vertex_colour; }\n"
#define COLOUR_FRAGMENT_SHADER(qualifiers) \
    "#version 330\n" qualifiers " in vec4 colour; out vec4 result;\n" \
    "void main() { result = colour; }\n"
#define USE_COLOUR_PROGRAM(qualifiers) \
    build_program(COLOUR_VERTEX_SHADER(qualifiers), COLOUR_FRAGMENT_SHADER(qualifiers))

static inline void draw_vertices(GLenum mode, const Vertex *vertices, size_t count)
{
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, vertices, count * sizeof *vertices);
    for (GLuint i = 0; i < 2; i++) {
        glBindVertexBuffer(i, buffer, i ? offsetof(Vertex, colour) : 0, sizeof(Vertex));
        glEnableVertexAttribArray(i);
    }
    glDrawArrays(mode, 0, (GLsizei)count);
    glDeleteBuffers(1, &buffer);
}

/* A white vertex at a place in a window of TEST_SIZE pixels. */
static inline Vertex at(float x, float y)
{
    return (Vertex){{2 * x / TEST_SIZE - 1, 2 * y / TEST_SIZE - 1, 0, 1}, {1, 1, 1, 1}};
}

static inline Vertex coloured(Vertex vertex, float red, float green, float blue, float alpha)
{
    memcpy(vertex.colour, (float[]){red, green, blue, alpha}, sizeof vertex.colour);
    return vertex;
}

/* A quad over the whole viewport, at a depth in normalised device coordinates. */
static inline void draw_layer(float z, float red, float green, float blue, float alpha)
{
    Vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (Vertex){{i & 1 ? 1 : -1, i & 2 ? 1 : -1, z, 1}, {red, green, blue, alpha}};
    draw_vertices(GL_TRIANGLE_STRIP, corners, 4);
}
