/* Objects on a chequered table, as simulators draw them: at full quality, and for a robot's small camera. */
#include "scene.h"

enum { MAX_BODIES = 30, SHAPES = 4, CHEQUER_SIZE = 256, SHADOW_SIZE = 4096 };
#define TABLE_SIZE 7.0F

static struct Body {
    Vector position, axis, colour;
    float size, phase;
} bodies[MAX_BODIES];

static int body_count;
static Mesh table, meshes[SHAPES];
static GLuint program, depth_program;
static Target shadow_map, multisampled;
static float *depths;

void make_chequer_texture(int size)
{
    uint8_t *texels = allocate(size * size, 4);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            float shade = (2 * x / size + 2 * y / size) % 2 ? 0.9F : 0.65F;
            shade += 0.1F * noise(vector((float)x / (float)size, (float)y / (float)size, 0), 8, 3);
            put_texel(&texels[4 * (y * size + x)], vector(shade, shade, shade), 1);
        }
    }
    make_mipmapped_texture(GL_RGBA8, size, texels);
    free(texels);
}

static void set_up_bodies(int count, const char *defines)
{
    body_count = count;
    for (int i = 0; i < count; i++) {
        struct Body *body = &bodies[i];
        body->size = random_between(0.4F, 0.6F);
        body->position = orbit(2.4F * (float)i, 0.75F * sqrtf((float)i + 0.5F), 1.3F * body->size);
        body->axis = normalise(random_point());
        body->colour = random_colour();
        body->phase = random_between(0, TAU);
    }
    meshes[0] = mesh_upload(geometry_of_shape(shape_sphere, 28, 16));
    meshes[1] = mesh_upload(geometry_of_shape(shape_torus, 28, 16));
    meshes[2] = mesh_upload(geometry_of_shape(shape_rounded_box, 28, 16));
    meshes[3] = mesh_upload(geometry_of_cube());
    table = mesh_upload(geometry_of_shape(shape_plane, 8, 8));
    make_chequer_texture(CHEQUER_SIZE);
    program = load_program(SHADERS, "table.vert", "table.frag", defines);
    enable_solids();
}

static void draw_bodies(GLuint used, float time)
{
    GLint model = glGetUniformLocation(used, "model"), material = glGetUniformLocation(used, "material");
    for (int i = 0; i < body_count; i++) {
        const struct Body *body = &bodies[i];
        float phase = time + body->phase, size = body->size * (i % SHAPES == 3 ? 0.7F : 1);
        Vector position = add(body->position, orbit(phase, 0.1F, 0.3F * fabsf(sinf(phase))));
        glUniformMatrix4fv(model, 1, GL_FALSE, placement(position, body->axis, phase, size).m);
        glUniform4f(material, body->colour.x, body->colour.y, body->colour.z, 1);
        mesh_draw(meshes[i % SHAPES]);
    }
}

static void draw_all(GLuint used, float time)
{
    set_matrix(used, "model", placement(vector(0, 0, 0), vector(0, 1, 0), 0, TABLE_SIZE));
    glUniform4f(glGetUniformLocation(used, "material"), 0.6F, 0.7F, 0.8F, TABLE_SIZE);
    mesh_draw(table);
    draw_bodies(used, time);
}

static Vector sun_direction(float time)
{
    return normalise(orbit(1 + 0.2F * sinf(time), 0.7F, 1));
}

static void set_up_shadow(Target target)
{
    glActiveTexture(GL_TEXTURE1);
    shadow_map = make_shadow_target(SHADOW_SIZE);
    glActiveTexture(GL_TEXTURE0);
    multisampled = make_target(target.width, target.height, 4);
    depth_program = load_program(SHADERS, "solid.vert", "depth.frag", "");
    set_up_bodies(MAX_BODIES, "#define SHADOWS");
    set_integer(program, "shadow_map", 1);
    glPolygonOffset(2, 4);
}

static void draw_shadow(Target target, float time)
{
    Matrix sun_view = parallel_view(sun_direction(time), 1.2F * TABLE_SIZE);
    use_target(shadow_map);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(depth_program);
    set_matrix(depth_program, "view_projection", sun_view);
    glEnable(GL_POLYGON_OFFSET_FILL);
    draw_all(depth_program, time);
    glDisable(GL_POLYGON_OFFSET_FILL);

    use_target(multisampled);
    clear_frame();
    glUseProgram(program);
    set_camera(program, target, orbit(0.3F * time, 7, 5.5F), vector(0, -0.3F, 0));
    set_matrix(program, "sun_view", sun_view);
    set_vector(program, "sun", sun_direction(time));
    draw_all(program, time);
    resolve_target(multisampled, target);
}

static void set_up_camera(Target target)
{
    depths = allocate((size_t)target.width * (size_t)target.height, sizeof *depths);
    set_up_bodies(12, "");
}

/* A robot wants depth as well as colour. */
static void draw_camera(Target target, float time)
{
    clear_frame();
    set_camera(program, target, orbit(0.3F * time, 4.5F, 4.5F), vector(0, 0.3F, 0));
    set_vector(program, "sun", sun_direction(time));
    draw_all(program, time);
    glReadPixels(0, 0, target.width, target.height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
}

const Scene scene_shadow = {
    "shadow", "a 4096² shadow map, then a 4× multisampled view", 640, 480, NULL, set_up_shadow, draw_shadow,
};
const Scene scene_camera = {
    "camera", "a dozen objects, as a robot's camera sees them", 96, 96, NULL, set_up_camera, draw_camera,
};
