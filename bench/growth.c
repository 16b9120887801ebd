/* One scene, and the same with ten times its triangles, draws or pixels, to show how costs grow. */
#include "scene.h"

enum { DRAWS = 1000, WIDTH = 640, HEIGHT = 360, LARGE_WIDTH = 2024, LARGE_HEIGHT = 1140 };

static GLuint program;
static Mesh ball;
static int draws = DRAWS;

static void set_up_balls(int columns, int rows)
{
    program = load_program(SHADERS, "solid.vert", "lit.frag", "");
    set_vector(program, "colour", vector(0.9F, 0.5F, 0.4F));
    ball = mesh_upload(geometry_of_shape(shape_sphere, columns, rows));
    enable_solids();
}

static void set_up(Target target)
{
    (void)target;
    set_up_balls(10, 10);
}

static void set_up_triangles(Target target)
{
    (void)target;
    set_up_balls(40, 25);
}

static void set_up_draws(Target target)
{
    draws = 10 * DRAWS;
    set_up(target);
}

static void draw(Target target, float time)
{
    clear_frame();
    set_camera(program, target, vector(0, 9, 3), vector(0, 0, 0));
    GLint model = glGetUniformLocation(program, "model");
    for (int i = 0; i < draws; i++) {
        Vector position = orbit(2.4F * (float)i + time, 7 * sqrtf((float)i / (float)draws), sinf((float)i));
        glUniformMatrix4fv(model, 1, GL_FALSE, placement(position, vector(0, 1, 0), time, 0.25F).m);
        mesh_draw(ball);
    }
}

const Scene growth_scenes[GROWTH_SCENES] = {
    {"growth", "1,000 balls of 200 triangles", WIDTH, HEIGHT, NULL, set_up, draw},
    {"growth-triangles", "ten times the triangles", WIDTH, HEIGHT, NULL, set_up_triangles, draw},
    {"growth-draws", "ten times the draws", WIDTH, HEIGHT, NULL, set_up_draws, draw},
    {"growth-pixels", "ten times the pixels", LARGE_WIDTH, LARGE_HEIGHT, NULL, set_up, draw},
};
