/* Tumbling objects in no order of depth, with plain lighting or physically based materials. */
#include <stdio.h>

#include "scene.h"

enum { MAX_OBJECTS = 60, SHAPES = 3, MAP_SIZE = 512 };
enum { MAP_ALBEDO, MAP_NORMAL, MAP_SURFACE, MAPS };

static struct Object {
    Vector position, axis, colour;
    float size, phase;
} objects[MAX_OBJECTS];

static int object_count;
static Geometry geometries[SHAPES];
static Mesh meshes[SHAPES];
static uint8_t *maps[MAPS];
static GLuint program;

static void prepare_objects(int count, float half_width)
{
    object_count = count;
    Shape *const shapes[SHAPES] = {shape_sphere, shape_torus, shape_rounded_box};
    for (int i = 0; i < SHAPES; i++)
        geometries[i] = geometry_of_shape(shapes[i], 48, 24);
    for (struct Object *object = objects; object < objects + count; object++) {
        Vector point = random_point();
        object->position = vector(half_width * point.x, 3.3F * point.y, 3 * point.z);
        object->axis = normalise(random_point());
        object->colour = random_colour();
        object->size = random_between(1, 1.6F);
        object->phase = random_between(0, TAU);
    }
}

/* Of rounded plates with a rough face. */
static float plate_height(float u, float v)
{
    float dome = fabsf(sinf(4 * TAU * u) * sinf(4 * TAU * v));
    return saturate(5 * dome) + 0.5F * noise(vector(u, v, 0), 32, 2);
}

/* Painted metal, worn in patches. */
static void prepare_maps(void)
{
    for (int map = 0; map < MAPS; map++)
        maps[map] = allocate(MAP_SIZE * MAP_SIZE, 4);
    const float step = 1.0F / MAP_SIZE;
    for (int i = 0; i < MAP_SIZE * MAP_SIZE; i++) {
        int row = i / MAP_SIZE;
        float u = (float)(i % MAP_SIZE) * step, v = (float)row * step;
        float height = plate_height(u, v), wear = saturate(12 * noise(vector(u, v, 0), 6, 4) - 5.7F);
        Vector slope = vector(height - plate_height(u + step, v), height - plate_height(u, v + step), 0.35F);
        Vector albedo =
            scale(mix(vector(0.75F, 0.75F, 0.75F), vector(1, 0.93F, 0.8F), wear), 0.7F + 0.2F * height);
        put_texel(&maps[MAP_ALBEDO][4 * i], albedo, 1);
        put_texel(&maps[MAP_NORMAL][4 * i], mix(normalise(slope), vector(1, 1, 1), 0.5F), 1);
        /* Occlusion, roughness and metalness, as glTF packs them. */
        put_texel(&maps[MAP_SURFACE][4 * i], vector(0.4F + 0.5F * height, 0.6F - 0.27F * wear, wear), 1);
    }
}

static void prepare_lit(void)
{
    prepare_objects(MAX_OBJECTS, 6.2F);
}

static void prepare_pbr(void)
{
    prepare_lit();
    prepare_maps();
}

static void prepare_start_up(void)
{
    prepare_objects(12, 3.3F);
    prepare_maps();
}

static void upload_meshes(void)
{
    for (int i = 0; i < SHAPES; i++)
        meshes[i] = mesh_upload(geometries[i]);
    enable_solids();
}

static void set_up_lit(Target target)
{
    (void)target;
    upload_meshes();
    program = load_program(SHADERS, "solid.vert", "lit.frag", "");
}

void pbr_use_new_program(void)
{
    static const Vector light_positions[] = {{-9, 8, 10}, {10, 3, 9}, {0, -8, 8}, {2, 10, -4}};
    static const Vector light_colours[] = {{620, 560, 480}, {200, 250, 340}, {110, 80, 60}, {300, 300, 330}};
    static int generation;
    char defines[64];
    snprintf(defines, sizeof defines, "#define TILING 1.%03d\n#define EXPOSURE 1.%03d", generation,
             generation);
    generation++;

    glDeleteProgram(program);
    program = load_program(SHADERS, "pbr.vert", "pbr.frag", defines);
    set_integer(program, "albedo_map", MAP_ALBEDO);
    set_integer(program, "normal_map", MAP_NORMAL);
    set_integer(program, "surface_map", MAP_SURFACE);
    glUniform3fv(glGetUniformLocation(program, "light_positions"), COUNT(light_positions),
                 &light_positions->x);
    glUniform3fv(glGetUniformLocation(program, "light_colours"), COUNT(light_colours), &light_colours->x);
}

static void set_up_pbr(Target target)
{
    (void)target;
    upload_meshes();
    for (int map = 0; map < MAPS; map++) {
        glActiveTexture(GL_TEXTURE0 + map);
        make_mipmapped_texture(map == MAP_ALBEDO ? GL_SRGB8_ALPHA8 : GL_RGBA8, MAP_SIZE, maps[map]);
        free(maps[map]);
    }
    pbr_use_new_program();
}

static void draw(Target target, float time)
{
    clear_frame();
    set_camera(program, target, vector(0, 0, 11), vector(0, 0, 0));
    for (int i = 0; i < object_count; i++) {
        const struct Object *object = &objects[i];
        Vector position = add(object->position, orbit(time + object->phase, 0.4F, 0));
        set_matrix(program, "model", placement(position, object->axis, time + object->phase, object->size));
        set_vector(program, "colour", object->colour);
        mesh_draw(meshes[i % SHAPES]);
    }
}

const Scene scene_objects = {
    "objects", "60 overlapping lit objects", 1920, 1080, prepare_lit, set_up_lit, draw,
};
const Scene scene_pbr = {
    "pbr", "60 objects, physically based, three mipmapped textures", 1920, 1080, prepare_pbr, set_up_pbr,
    draw,
};
const Scene scene_start_up = {
    "start-up", "a dozen objects, physically based", 96, 96, prepare_start_up, set_up_pbr, draw,
};
