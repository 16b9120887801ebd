/* A field of cubes, each a draw with its own matrix, as a simple scene graph issues them. */
#include "scene.h"

enum { COLUMNS = 125, ROWS = 80 };

static GLuint program;
static GLint model;
static Mesh cube;

static void set_up(Target target)
{
    (void)target;
    program = load_program(SHADERS, "solid.vert", "lit.frag", "");
    model = glGetUniformLocation(program, "model");
    set_vector(program, "colour", vector(0.4F, 0.7F, 0.9F));
    cube = mesh_upload(geometry_of_cube());
    enable_solids();
}

static void draw(Target target, float time)
{
    clear_frame();
    set_camera(program, target, vector(0, -2, 9.6F), vector(0, -0.3F, 0));
    for (int row = 0; row < ROWS; row++) {
        float y = 0.1F * ((float)row - ROWS / 2.0F);
        for (int column = 0; column < COLUMNS; column++) {
            float x = 0.11F * ((float)column - COLUMNS / 2.0F), wave = x + 0.7F * y + time;
            Matrix matrix = placement(vector(x, y, 0.3F * sinf(wave)), vector(0.6F, 0.8F, 0), wave, 0.04F);
            glUniformMatrix4fv(model, 1, GL_FALSE, matrix.m);
            glDrawElements(GL_TRIANGLES, cube.index_count, GL_UNSIGNED_INT, NULL);
        }
    }
}

const Scene scene_draws = {
    "draws", "10,000 small draws, a uniform changed between them", 1280, 720, NULL, set_up, draw,
};
