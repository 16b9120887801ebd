/* The benchmark's scenes. Once committed, a scene is never made easier. */
#pragma once

#include <stdlib.h>

#include "kit/mesh.h"
#include "kit/noise.h"

typedef struct Scene {
    const char *name, *description;
    int width, height;
    /* Optional: makes what a real program would load from files, before there is a context. */
    void (*prepare)(void);
    void (*set_up)(Target target);
    /* Draws the scene as it is at a time in seconds. The target is bound before and after. */
    void (*draw)(Target target, float time);
    Profile profile;
} Scene;

extern const Scene scene_mesh, scene_objects, scene_pbr, scene_sprites, scene_lines, scene_draws, scene_blur,
    scene_raymarch, scene_shadow, scene_volume, scene_camera, scene_lists, scene_immediate, scene_product,
    scene_terrain, scene_indirect;

/* For measuring Smalti against itself; they are not compared with llvmpipe. */
enum { GROWTH_SCENES = 4 };
extern const Scene growth_scenes[GROWTH_SCENES];

/* For timing the first frame and new shaders. */
extern const Scene scene_start_up;
/* Gives a physically based scene shaders that differ in a constant from all that it had before. */
void pbr_use_new_program(void);

/* Binds a mipmapped texture of four grey squares. */
void make_chequer_texture(int size);

/* Sets `view_projection` and `eye` in the program in use. */
static inline void set_camera(GLuint program, Target target, Vector eye, Vector centre)
{
    float aspect = (float)target.width / (float)target.height;
    set_matrix(program, "view_projection", perspective_view(eye, centre, TAU / 8, aspect, 0.2F, 60));
    set_vector(program, "eye", eye);
}

/* The usual state for opaque meshes. */
static inline void enable_solids(void)
{
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

static inline void clear_frame(void)
{
    glClearColor(0.08F, 0.1F, 0.14F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}
