#include "compositor.h"

#include <ftw.h>
#include <glob.h>
#include <png.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shell.h"

static char folder[] = "/tmp/smalti-weston-XXXXXX";
static pid_t weston;

static pid_t spawn(char *const *command)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    /* These programs are no clients of the driver. */
    unsetenv("LD_PRELOAD");
    if (chdir(folder) == 0)
        execvp(command[0], command);
    perror(command[0]);
    _exit(EXIT_FAILURE);
}

int compositor_start(void **state)
{
    assert_non_null(mkdtemp(folder));
    setenv("XDG_RUNTIME_DIR", folder, true);
    setenv("XDG_PICTURES_DIR", folder, true);
    setenv("WAYLAND_DISPLAY", "weston", true);
    unsetenv("WAYLAND_SOCKET");
    char width[32], height[32];
    snprintf(width, sizeof width, "--width=%d", SCREEN_WIDTH);
    snprintf(height, sizeof height, "--height=%d", SCREEN_HEIGHT);
    weston = spawn((char *[]){"weston", "--backend=headless-backend.so", "--shell=fullscreen-shell.so",
                              "--use-pixman", "--debug", "--no-config", "--socket=weston", "--log=weston.log",
                              width, height, NULL});
    struct wl_display *display;
    while (!(display = wl_display_connect(NULL))) {
        if (waitpid(weston, NULL, WNOHANG))
            fail_msg("Weston did not start: see %s", folder);
        usleep(10000);
    }
    wl_display_disconnect(display);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

int compositor_stop(void **state)
{
    kill(weston, SIGTERM);
    waitpid(weston, NULL, 0);
    return nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static void on_global(void *user, struct wl_registry *registry, uint32_t name, const char *interface,
                      uint32_t version)
{
    Toplevel *toplevel = user;
    if (strcmp(interface, wl_compositor_interface.name) == 0)
        toplevel->compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 4);
    if (strcmp(interface, wl_subcompositor_interface.name) == 0)
        toplevel->subcompositor = wl_registry_bind(registry, name, &wl_subcompositor_interface, 1);
    if (strcmp(interface, zwp_fullscreen_shell_v1_interface.name) == 0)
        toplevel->shell = wl_registry_bind(registry, name, &zwp_fullscreen_shell_v1_interface, 1);
}

void toplevel_open(Toplevel *toplevel)
{
    static const struct wl_registry_listener registry_listener = {on_global};
    *toplevel = (Toplevel){wl_display_connect(NULL)};
    assert_non_null(toplevel->display);
    struct wl_registry *registry = wl_display_get_registry(toplevel->display);
    wl_registry_add_listener(registry, &registry_listener, toplevel);
    wl_display_roundtrip(toplevel->display);
    wl_registry_destroy(registry);

    toplevel->surface = wl_compositor_create_surface(toplevel->compositor);
    zwp_fullscreen_shell_v1_present_surface(toplevel->shell, toplevel->surface,
                                            ZWP_FULLSCREEN_SHELL_V1_PRESENT_METHOD_CENTER, NULL);
}

void toplevel_close(Toplevel *toplevel)
{
    wl_surface_destroy(toplevel->surface);
    zwp_fullscreen_shell_v1_release(toplevel->shell);
    wl_subcompositor_destroy(toplevel->subcompositor);
    wl_compositor_destroy(toplevel->compositor);
    /* A broken rule of the protocol would show here. */
    assert_true(wl_display_roundtrip(toplevel->display) >= 0);
    wl_display_disconnect(toplevel->display);
}

const Screenshot *take_screenshot(const Toplevel *toplevel)
{
    static Screenshot shot;
    assert_true(wl_display_roundtrip(toplevel->display) >= 0);
    int status = -1;
    waitpid(spawn((char *[]){"weston-screenshooter", NULL}), &status, 0);
    assert_int_equal(status, 0);

    char pattern[sizeof folder + 8];
    snprintf(pattern, sizeof pattern, "%s/*.png", folder);
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, found.gl_pathv[0]));
    assert_true(image.width == SCREEN_WIDTH && image.height == SCREEN_HEIGHT);
    image.format = PNG_FORMAT_BGRA;
    assert_true(png_image_finish_read(&image, NULL, shot.pixels, 0, NULL));
    remove(found.gl_pathv[0]);
    globfree(&found);
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            shot.pixels[y][x] &= 0xffffff;
    return &shot;
}
