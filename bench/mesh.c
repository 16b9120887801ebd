/* One finely divided surface, as a scan or a simulation gives. */
#include "scene.h"

static GLuint program;
static Mesh mesh;

static Vector carved_knot(float u, float v)
{
    float ridges = sinf(TAU * (40 * u + 3 * v)) * sinf(TAU * (6 * v - 25 * u));
    Vector point = trefoil(u, v, 0.25F + 0.012F * ridges);
    return vector(1.55F * point.x, point.y, point.z);
}

static void set_up(Target target)
{
    (void)target;
    program = load_program(SHADERS, "solid.vert", "lit.frag", "");
    set_vector(program, "colour", vector(0.85F, 0.6F, 0.35F));
    mesh = mesh_upload(geometry_of_shape(carved_knot, 2000, 250));
    enable_solids();
}

static void draw(Target target, float time)
{
    clear_frame();
    set_camera(program, target, vector(0, 0, 2.6F), vector(0, 0, 0));
    set_matrix(program, "model", placement(vector(0, 0, 0), vector(0.6F, 0.8F, 0), 0.4F * sinf(time), 1));
    mesh_draw(mesh);
}

const Scene scene_mesh = {"mesh", "one lit mesh of a million triangles", 1920, 1080, NULL, set_up, draw};
