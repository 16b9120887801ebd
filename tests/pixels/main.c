/* Draws every scene through OSMesa and compares its hash with a list. See docs/same-pixels.md.
 *
 *     same_pixels LIST              names each scene that differs, and fails if any does
 *     same_pixels --record LIST     rewrites the list
 *     same_pixels --pictures FOLDER writes each scene as a PPM file
 *     same_pixels --scene NAME      draws one scene, and prints its number of pixels
 */
#include "studio.h"

#include <GL/osmesa.h>
#include <err.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PIXELS = WIDTH * HEIGHT * MAX_SCALE * MAX_SCALE,
    MIN_COLOURS = 100, /* a scene with fewer has stopped drawing what it was written for */
    LINE_SIZE = 128,
};

static const Scene *const groups[] = {geometry_scenes, shader_scenes, stage_scenes, texture_scenes,
                                      fragment_scenes, legacy_scenes, random_scenes};

static uint64_t hash;
static uint8_t picture[MAX_PIXELS][3];

/* FNV-1a */
void record(const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001b3U;
}

static void record_framebuffer(GLsizei width, GLsizei height)
{
    static float values[MAX_PIXELS][4];
    size_t count = (size_t)width * (size_t)height;
    glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, values);
    record(values, count * sizeof *values);
    glReadPixels(0, 0, width, height, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, values);
    record(values, count * sizeof(uint32_t));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, picture);
}

static bool is_colourful(size_t pixels)
{
    bool seen[1 << 15] = {0};
    unsigned colours = 0;
    for (size_t i = 0; i < pixels; i++) {
        bool *slot = &seen[noise(picture[i][0], picture[i][1] << 8 | picture[i][2]) % COUNT(seen)];
        colours += !*slot;
        *slot = true;
    }
    return colours >= MIN_COLOURS;
}

static void draw_and_resolve(const Scene *scene, GLsizei width, GLsizei height)
{
    glClearColor(0.1F, 0.12F, 0.2F, 0.6F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    GLuint resolved = scene->format ? bind_framebuffer(scene->format, 0, width, height) : 0;
    if (scene->samples)
        bind_framebuffer(scene->format, scene->samples, width, height);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    scene->draw(scene->seed);
    glPopAttrib();
    if (scene->samples) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                          GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, resolved);
}

static void write_picture(const char *folder, const char *name, GLsizei width, GLsizei height)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.ppm", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file)
        err(EXIT_FAILURE, "%s", path);
    fprintf(file, "P6 %d %d 255\n", width, height);
    for (size_t y = (size_t)height; y--;)
        fwrite(picture[y * (size_t)width], sizeof *picture, (size_t)width, file);
    if (fclose(file))
        err(EXIT_FAILURE, "%s", path);
}

/* Leaves its hash. `folder` may be NULL. */
static void run_scene(const Scene *scene, const char *folder)
{
    static uint32_t buffer[MAX_PIXELS];
    GLsizei scale = scene->scale ? scene->scale : 1, width = scale * WIDTH, height = scale * HEIGHT;
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 8, 16, NULL);
    if (!OSMesaMakeCurrent(context, buffer, GL_UNSIGNED_BYTE, width, height))
        errx(EXIT_FAILURE, "there is no OSMesa context");
    if (!strstr((const char *)glGetString(GL_RENDERER), "Smalti"))
        errx(EXIT_FAILURE, "the renderer is %s", glGetString(GL_RENDERER));

    hash = 0xcbf29ce484222325U;
    draw_and_resolve(scene, width, height);
    record_framebuffer(width, height);
    if (folder)
        write_picture(folder, scene->name, width, height);
    GLenum error = glGetError();
    if (error)
        errx(EXIT_FAILURE, "%s has the error %#x", scene->name, error);
    if (!is_colourful((size_t)width * (size_t)height))
        errx(EXIT_FAILURE, "%s is nearly blank", scene->name);
    OSMesaDestroyContext(context);
}

/* The list, which the caller frees. */
static char *run_scenes(const char *folder)
{
    char *text = NULL;
    size_t size = 0;
    FILE *list = open_memstream(&text, &size);
    if (!list)
        err(EXIT_FAILURE, NULL);
    for (size_t i = 0; i < COUNT(groups); i++) {
        for (const Scene *scene = groups[i]; scene->name; scene++) {
            run_scene(scene, folder);
            fprintf(list, "%016" PRIx64 " %s\n", hash, scene->name);
        }
    }
    fclose(list);
    return text;
}

static int run_named_scene(const char *name)
{
    for (size_t i = 0; i < COUNT(groups); i++) {
        for (const Scene *scene = groups[i]; scene->name; scene++) {
            if (strcmp(scene->name, name) != 0)
                continue;
            run_scene(scene, NULL);
            printf("%d\n", WIDTH * HEIGHT * (scene->scale ? scene->scale * scene->scale : 1));
            return EXIT_SUCCESS;
        }
    }
    errx(EXIT_FAILURE, "no scene is called %s", name);
}

static bool matches(FILE *expected, char *list)
{
    char line[LINE_SIZE];
    bool same = true;
    for (const char *found = strtok(list, "\n"); found; found = strtok(NULL, "\n")) {
        if (!fgets(line, sizeof line, expected))
            line[0] = 0;
        line[strcspn(line, "\r\n")] = 0;
        if (strcmp(line, found) != 0) {
            warnx("drew '%s', and the list has '%s'", found, line);
            same = false;
        }
    }
    if (!fgets(line, sizeof line, expected))
        return same;
    warnx("the list has more scenes than were drawn");
    return false;
}

int main(int count, char **arguments)
{
    if (count == 3 && strcmp(arguments[1], "--scene") == 0)
        return run_named_scene(arguments[2]);
    bool records = count == 3 && strcmp(arguments[1], "--record") == 0;
    bool shows = count == 3 && strcmp(arguments[1], "--pictures") == 0;
    if (count != 2 && !records && !shows)
        errx(2, "usage: same_pixels LIST | --record LIST | --pictures FOLDER | --scene NAME");
    const char *path = arguments[count - 1];
    char *list = run_scenes(shows ? path : NULL);
    bool passed = true;
    if (!shows) {
        FILE *file = fopen(path, records ? "w" : "r");
        if (!file)
            err(EXIT_FAILURE, "%s", path);
        passed = records ? fputs(list, file) >= 0 : matches(file, list);
        if (fclose(file))
            err(EXIT_FAILURE, "%s", path);
    }
    free(list);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
