#include "x_server.h"

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void become_server(XTransport transport, int number_pipe)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(number_pipe, STDOUT_FILENO);
    /* The server is no client of the driver. */
    unsetenv("LD_PRELOAD");
    unsetenv("__GLX_VENDOR_LIBRARY_NAME");
    execlp("Xvfb", "Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset",
           transport == X_SHARED_MEMORY ? "+extension" : "-extension", "MIT-SHM", NULL);
    warn("cannot run Xvfb");
    _exit(EXIT_FAILURE);
}

static pid_t start_server(XTransport transport)
{
    int ends[2];
    pid_t server = pipe(ends) == 0 ? fork() : -1;
    if (server < 0)
        err(EXIT_FAILURE, "cannot start an X server");
    if (server == 0)
        become_server(transport, ends[1]);
    close(ends[1]);

    /* The server writes its number when it is ready. */
    char name[16] = ":";
    FILE *number = fdopen(ends[0], "r");
    if (!number || !fgets(name + 1, sizeof name - 1, number))
        errx(EXIT_FAILURE, "Xvfb did not start");
    fclose(number);
    name[strcspn(name, "\n")] = 0;
    setenv("DISPLAY", name, true);
    return server;
}

int x_run_tests(const struct CMUnitTest *tests, size_t count, XTransport transport)
{
    harness_start();
    pid_t server = start_server(transport);
    int failures = _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
    unsetenv("DISPLAY");
    return failures;
}

Display *x_open(void)
{
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    return display;
}

Window x_window(Display *display, VisualID visual, unsigned width, unsigned height)
{
    XVisualInfo wanted = {.visualid = visual ? visual : XVisualIDFromVisual(DefaultVisual(display, 0))};
    int count = 0;
    XVisualInfo *info = XGetVisualInfo(display, VisualIDMask, &wanted, &count);
    assert_non_null(info);
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {.colormap = XCreateColormap(display, root, info->visual, AllocNone)};
    Window window = XCreateWindow(display, root, 0, 0, width, height, 0, info->depth, InputOutput,
                                  info->visual, CWColormap | CWBorderPixel | CWBackPixel, &attributes);
    XFree(info);
    XMapRaised(display, window);
    XSync(display, False);
    return window;
}

void check_x_pixels(Display *display, Drawable drawable, XRectangle area, uint32_t colour, const char *file,
                    int line)
{
    XImage *image = XGetImage(display, drawable, area.x, area.y, area.width, area.height, AllPlanes, ZPixmap);
    assert_non_null(image);
    int count = area.width * area.height, i = 0;
    while (i < count && XGetPixel(image, i % area.width, i / area.width) == colour)
        i++;
    if (i < count)
        print_error("the server's pixel %d, %d is %#lx, not %#x\n", area.x + i % area.width,
                    area.y + i / area.width, XGetPixel(image, i % area.width, i / area.width), colour);
    XDestroyImage(image);
    if (i < count)
        _fail(file, line);
}
