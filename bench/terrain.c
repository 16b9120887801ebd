/* Hills from a height map, on patches that are finer near the camera. */
#include "scene.h"

enum { MAP_SIZE = 512, PATCHES = 32 };

static GLuint program;

static void make_height_map(void)
{
    uint16_t *heights = allocate((size_t)MAP_SIZE * MAP_SIZE, sizeof *heights);
    for (int y = 0; y < MAP_SIZE; y++) {
        for (int x = 0; x < MAP_SIZE; x++) {
            Vector point = vector((float)x / MAP_SIZE, (float)y / MAP_SIZE, 0);
            heights[y * MAP_SIZE + x] = (uint16_t)(UINT16_MAX * saturate(noise(point, 8, 5)));
        }
    }
    make_texture(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16, MAP_SIZE, MAP_SIZE, 0, GL_RED, GL_UNSIGNED_SHORT, heights);
    free(heights);
}

static void set_up(Target target)
{
    (void)target;
    make_height_map();
    program = load_stages(
        SHADERS, (const char *[]){"terrain.vert", "terrain.tesc", "terrain.tese", "lit.frag", NULL}, "");
    set_integer(program, "patches", PATCHES);
    set_vector(program, "colour", vector(0.55F, 0.7F, 0.35F));
    make_vertex_array();
    glPatchParameteri(GL_PATCH_VERTICES, 4);
    enable_solids();
}

static void draw(Target target, float time)
{
    clear_frame();
    set_camera(program, target, orbit(0.2F * time, 7, 4.5F), vector(0, -0.5F, 0));
    /* A row at a time, as llvmpipe garbles the terrain when it is one draw. */
    for (int row = 0; row < PATCHES; row++)
        glDrawArrays(GL_PATCHES, 4 * PATCHES * row, 4 * PATCHES);
}

const Scene scene_terrain = {"terrain", "a tessellated, displaced terrain", 1280, 720, NULL, set_up, draw};
