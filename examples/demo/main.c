/* Renders a lit, textured, shadowed and multisampled mosaic with ordinary OpenGL, and saves it as a PNG. */
#include <err.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

#include "kit/noise.h"
#include "still_life.h"

enum { WIDTH = 1280, HEIGHT = 640, SAMPLES = 4, TIMED_FRAMES = 5, GLASS_SIZE = 256 };
enum { UNIT_GLASS, UNIT_SUN, UNIT_SKY };

typedef struct Light {
    Target shadow_map;
    Matrix view;
} Light;

typedef struct Demo {
    GLuint glass_program, depth_program;
    Light sun, sky;
    Target multisampled, resolved;
    uint8_t *pixels;
} Demo;

/* The slopes of poured glass in red and green, and its streaks in blue. */
static void make_glass_texture(void)
{
    uint8_t *texels = allocate(GLASS_SIZE * GLASS_SIZE, 4);
    for (int y = 0; y < GLASS_SIZE; y++) {
        for (int x = 0; x < GLASS_SIZE; x++) {
            float u = (float)x / GLASS_SIZE, v = (float)y / GLASS_SIZE;
            Vector texel = vector(noise(vector(u, v, 0), 12, 2), noise(vector(u, v, 0.5F), 12, 2), 0);
            texel.z = 0.5F + 0.5F * sinf(TAU * (3 * u + 5 * noise(vector(u, v, 0.25F), 4, 3)));
            put_texel(&texels[4 * (y * GLASS_SIZE + x)], texel, 1);
        }
    }
    glActiveTexture(GL_TEXTURE0 + UNIT_GLASS);
    make_mipmapped_texture(GL_RGBA8, GLASS_SIZE, texels);
    free(texels);
}

static Light make_light(int unit, int size, Vector direction)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    return (Light){make_shadow_target(size), parallel_view(direction, 7)};
}

static Demo set_up(const char *shaders)
{
    const Vector eye = {1.1F, 4.9F, 7.3F}, sun = normalise(vector(-0.75F, 0.62F, 0.1F));
    Demo demo = {
        .multisampled = make_target(WIDTH, HEIGHT, SAMPLES),
        .resolved = make_target(WIDTH, HEIGHT, 0),
        .pixels = allocate(WIDTH * HEIGHT, 4),
    };
    demo.sun = make_light(UNIT_SUN, 2048, sun);
    /* A coarse map from overhead shows how much of the sky each point sees. */
    demo.sky = make_light(UNIT_SKY, 128, normalise(vector(0, 1, 0.01F)));
    demo.depth_program = load_program(shaders, "piece.vert", "depth.frag", "");

    GLuint program = demo.glass_program = load_program(shaders, "piece.vert", "glass.frag", "");
    set_matrix(program, "view_projection",
               perspective_view(eye, vector(0.1F, 0.88F, 0), TAU / 13, (float)WIDTH / HEIGHT, 1, 30));
    set_matrix(program, "sun_view", demo.sun.view);
    set_matrix(program, "sky_view", demo.sky.view);
    set_vector(program, "eye", eye);
    set_vector(program, "sun", sun);
    set_integer(program, "glass", UNIT_GLASS);
    set_integer(program, "sun_map", UNIT_SUN);
    set_integer(program, "sky_map", UNIT_SKY);

    make_glass_texture();
    still_life_build();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    return demo;
}

static void draw_shadows(const Demo *demo, const Light *light)
{
    use_target(light->shadow_map);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(demo->depth_program);
    set_matrix(demo->depth_program, "view_projection", light->view);
    still_life_draw();
}

static void draw_frame(const Demo *demo)
{
    draw_shadows(demo, &demo->sun);
    draw_shadows(demo, &demo->sky);
    use_target(demo->multisampled);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(demo->glass_program);
    still_life_draw();
    resolve_target(demo->multisampled, demo->resolved);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, demo->pixels);
    require_no_gl_error();
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fputs("Usage: smalti demo [PICTURE.png]\n", stderr);
        return 2;
    }
    const char *path = argc == 2 ? argv[1] : "demo.png";

    open_context(PROFILE_CORE);
    /* The shaders lie beside the program. */
    char *program = realpath("/proc/self/exe", NULL);
    if (!program)
        err(EXIT_FAILURE, "cannot find the shaders through /proc/self/exe");
    Demo demo = set_up(dirname(program));
    free(program);
    draw_frame(&demo);
    double start = milliseconds();
    for (int frame = 0; frame < TIMED_FRAMES; frame++)
        draw_frame(&demo);
    double frame_time = (milliseconds() - start) / TIMED_FRAMES;

    save_png(path, WIDTH, HEIGHT, demo.pixels);
    printf("%s drew %dx%d with %d samples in %.1f ms a frame.\nThe picture is in %s\n",
           glGetString(GL_RENDERER), WIDTH, HEIGHT, SAMPLES, frame_time, path);
    free(demo.pixels);
    return EXIT_SUCCESS;
}
