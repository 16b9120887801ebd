/* The benchmark's OpenGL client. run.py drives it with --serve and --start-up; alone, it times one scene. */
#include <err.h>
#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "scene.h"

static const char usage[] = "Usage:\n"
                            "  scenes SCENE [--frames N] [--picture FILE.png]  time a scene's frames\n"
                            "  scenes SCENE --serve  answer requests on standard input\n"
                            "  scenes --start-up     time the first frame and new shaders\n"
                            "  scenes --list\n";

static const Scene *const scenes[] = {
    &scene_mesh,      &scene_objects,  &scene_pbr,     &scene_sprites,  &scene_lines,  &scene_draws,
    &scene_blur,      &scene_raymarch, &scene_shadow,  &scene_volume,   &scene_camera, &scene_lists,
    &scene_immediate, &scene_product,  &scene_terrain, &scene_indirect,
};

enum { EXIT_USAGE = 2, FRAMES_A_SECOND = 30, NEW_SHADERS = 3, THUMBNAIL_CELL = 4 };

static const Scene *scene;
static Target target;
static uint8_t *pixels;

/* Gives the time of the first EGL call. */
static double start_scene(const Scene *chosen)
{
    scene = chosen;
    pixels = allocate((size_t)scene->width * (size_t)scene->height, 4);
    if (scene->prepare)
        scene->prepare();
    double start = milliseconds();
    open_context(scene->profile);
    target = make_target(scene->width, scene->height, 0);
    scene->set_up(target);
    use_target(target);
    printf("%s\n", glGetString(GL_RENDERER));
    return start;
}

/* Gives the time that it took. */
static double draw_frame(long frame)
{
    double start = milliseconds();
    scene->draw(target, (float)frame / FRAMES_A_SECOND);
    glReadPixels(0, 0, target.width, target.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    double taken = milliseconds() - start;
    require_no_gl_error();
    return taken;
}

static int cell_mean(int left, int bottom, int channel)
{
    int sum = 0;
    for (int y = bottom; y < bottom + THUMBNAIL_CELL; y++)
        for (int x = left; x < left + THUMBNAIL_CELL; x++)
            sum += pixels[4 * (y * target.width + x) + channel];
    int count = THUMBNAIL_CELL * THUMBNAIL_CELL;
    return (sum + count / 2) / count;
}

static void print_thumbnail(void)
{
    for (int y = 0; y < target.height; y += THUMBNAIL_CELL)
        for (int x = 0; x < target.width; x += THUMBNAIL_CELL)
            printf("%02x%02x%02x", cell_mean(x, y, 0), cell_mean(x, y, 1), cell_mean(x, y, 2));
}

/* Answers each line with a line: "draw N" with the milliseconds of each of the next N frames, "thumbnail"
 * with the last frame at a quarter scale as hexadecimal RGB, and "memory" with the peak in KiB. */
static void serve(void)
{
    static const char draw[] = "draw ";
    char request[64];
    long frame = 0;
    while (fflush(stdout) == 0 && fgets(request, sizeof request, stdin)) {
        if (strncmp(request, draw, strlen(draw)) == 0)
            for (long left = strtol(request + strlen(draw), NULL, 10); left > 0; left--)
                printf("%.5f ", draw_frame(frame++));
        else if (strcmp(request, "thumbnail\n") == 0)
            print_thumbnail();
        else if (strcmp(request, "memory\n") == 0)
            printf("%ld", peak_resident_kib());
        else
            errx(EXIT_USAGE, "unknown request: %s", request);
        putchar('\n');
    }
}

/* Prints lines of the renderer, the milliseconds to the first frame, those to a frame with each new shader,
 * and a thumbnail. */
static void time_start_up(void)
{
    double start = start_scene(&scene_start_up);
    draw_frame(0);
    printf("%.5f\n", milliseconds() - start);
    for (int i = 1; i <= NEW_SHADERS; i++) {
        start = milliseconds();
        pbr_use_new_program();
        draw_frame(i);
        printf("%.5f ", milliseconds() - start);
    }
    putchar('\n');
    print_thumbnail();
    putchar('\n');
}

static void time_frames(long count)
{
    double first = draw_frame(0), total = 0, best = INFINITY;
    for (long frame = 1; frame <= count; frame++) {
        double taken = draw_frame(frame);
        total += taken;
        best = fmin(best, taken);
    }
    printf("%s: mean %.3f ms, best %.3f ms, first frame %.1f ms, peak %.1f MiB\n", scene->name,
           total / (double)count, best, first, (double)peak_resident_kib() / 1024);
}

static void list_scenes(void)
{
    for (size_t i = 0; i < COUNT(scenes); i++)
        printf("%s\t%dx%d\t%s\n", scenes[i]->name, scenes[i]->width, scenes[i]->height,
               scenes[i]->description);
}

static const Scene *find_scene(const char *name)
{
    for (size_t i = 0; i < COUNT(scenes); i++)
        if (strcmp(scenes[i]->name, name) == 0)
            return scenes[i];
    for (size_t i = 0; i < COUNT(growth_scenes); i++)
        if (strcmp(growth_scenes[i].name, name) == 0)
            return &growth_scenes[i];
    errx(EXIT_USAGE, "there is no scene %s; see --list", name);
}

int main(int argc, char **argv)
{
    static const struct option options[] = {
        {"frames", required_argument, NULL, 'f'}, {"picture", required_argument, NULL, 'p'},
        {"serve", no_argument, NULL, 's'},        {"start-up", no_argument, NULL, 'u'},
        {"list", no_argument, NULL, 'l'},         {0},
    };
    long frames = 20;
    const char *picture = NULL;
    bool serving = false, understood = true;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 'f':
            frames = strtol(optarg, NULL, 10);
            break;
        case 'p':
            picture = optarg;
            break;
        case 's':
            serving = true;
            break;
        case 'u':
            time_start_up();
            return EXIT_SUCCESS;
        case 'l':
            list_scenes();
            return EXIT_SUCCESS;
        default:
            understood = false;
        }
    }
    if (!understood || optind != argc - 1 || frames < 1) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }

    start_scene(find_scene(argv[optind]));
    if (serving)
        serve();
    else
        time_frames(frames);
    if (picture)
        save_png(picture, target.width, target.height, pixels);
    return EXIT_SUCCESS;
}
