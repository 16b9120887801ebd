/* A picture made wholly in a fragment shader, with loops whose length differs from pixel to pixel. */
#include "scene.h"

static GLuint program;

static void set_up(Target target)
{
    program = load_program(SHADERS, "screen.vert", "raymarch.frag", "");
    glUniform1f(glGetUniformLocation(program, "aspect"), (float)target.width / (float)target.height);
    make_vertex_array();
}

static void draw(Target target, float time)
{
    (void)target;
    glUniform1f(glGetUniformLocation(program, "time"), time);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

const Scene scene_raymarch = {"raymarch", "a ray-marching shader", 960, 540, NULL, set_up, draw};
