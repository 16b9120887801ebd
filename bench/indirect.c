/* A field of three shapes from one buffer of commands, as a renderer that culls on the GPU draws them. */
#include <string.h>

#include "scene.h"

enum { COLUMNS = 125, ROWS = 80, OBJECTS = COLUMNS * ROWS, SHAPES = 3 };

typedef struct Command {
    GLuint count, instances, first_index, base_vertex, base_instance;
} Command;

static GLuint program;

/* Puts the shapes in one mesh, and gives the command that draws each. */
static void upload_shapes(Command commands[SHAPES])
{
    Geometry shapes[SHAPES] = {geometry_of_cube(), geometry_of_shape(shape_sphere, 6, 4),
                               geometry_of_shape(shape_torus, 6, 4)};
    size_t vertices = 0, indices = 0;
    for (int i = 0; i < SHAPES; i++) {
        commands[i] = (Command){(GLuint)shapes[i].index_count, 1, (GLuint)indices, (GLuint)vertices};
        vertices += shapes[i].vertex_count;
        indices += shapes[i].index_count;
    }
    Geometry all = {allocate(vertices, sizeof *all.vertices), allocate(indices, sizeof *all.indices),
                    vertices, indices};
    for (int i = 0; i < SHAPES; i++) {
        memcpy(all.vertices + commands[i].base_vertex, shapes[i].vertices,
               shapes[i].vertex_count * sizeof *all.vertices);
        memcpy(all.indices + commands[i].first_index, shapes[i].indices,
               shapes[i].index_count * sizeof *all.indices);
        free(shapes[i].vertices);
        free(shapes[i].indices);
    }
    mesh_upload(all);
}

static void set_up(Target target)
{
    (void)target;
    static Command commands[OBJECTS];
    static Vector places[OBJECTS];
    Command shapes[SHAPES];
    upload_shapes(shapes);
    for (int row = 0, i = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++, i++) {
            commands[i] = shapes[i % SHAPES];
            commands[i].base_instance = (GLuint)i;
            places[i] =
                vector(0.11F * ((float)column - COLUMNS / 2.0F), 0.1F * ((float)row - ROWS / 2.0F), 0);
        }
    }
    make_buffer(GL_DRAW_INDIRECT_BUFFER, commands, sizeof commands);
    make_buffer(GL_ARRAY_BUFFER, places, sizeof places);
    set_attribute(MESH_ATTRIBUTES, 3, sizeof *places, 0);
    glVertexAttribDivisor(MESH_ATTRIBUTES, 1);

    program = load_program(SHADERS, "placed.vert", "lit.frag", "");
    set_vector(program, "colour", vector(0.9F, 0.6F, 0.35F));
    enable_solids();
}

static void draw(Target target, float time)
{
    clear_frame();
    set_camera(program, target, vector(0, -2, 9.6F), vector(0, -0.3F, 0));
    glUniform1f(glGetUniformLocation(program, "time"), time);
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, NULL, OBJECTS, 0);
}

const Scene scene_indirect = {
    "indirect", "an indirect multi-draw of 10,000 objects", 1280, 720, NULL, set_up, draw,
};
