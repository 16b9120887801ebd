/* `smalti doctor` tries each door twice: in the environment as it is, and as `smalti run` leaves it. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/obstacles.h"
#include "cli/probe.h"
#include "select/select.h"

enum { DOOR_EGL, DOOR_GLX, DOOR_OSMESA, DOOR_COUNT };

static const char *const doors[DOOR_COUNT] = {"EGL", "GLX", "OSMesa"};

static void try_doors(Probe *probes, bool under_run)
{
    printf("\nA program started %s\n", under_run ? "by 'smalti run'" : "as usual");
    for (int door = 0; door < DOOR_COUNT; door++) {
        const Probe *result = &probes[door];
        probes[door] = probe(doors[door], under_run);
        printf("  %-7s %s\n", doors[door], result->answer);
        if (*result->library)
            printf("          through %s\n", result->library);
        if (*result->remarks)
            printf("          and prints: %s\n", result->remarks);
    }
}

static void advise_on_display(const Probe *glx)
{
    const char *display = getenv("DISPLAY");
    if (glx->verdict == VERDICT_NO_X_LIBRARY)
        report_obstacle(format_text("Windows need X's client libraries. EGL and OSMesa draw without them."),
                        format_text("sudo apt install libx11-6 libx11-xcb1 libxcb-shm0"));
    if (glx->verdict != VERDICT_NO_DISPLAY)
        return;
    if (display && *display)
        report_obstacle(format_text("DISPLAY=%s names no X server that answers.", display),
                        format_text("unset DISPLAY"));
    report_obstacle(format_text("GLX needs an X server, such as Xvfb. EGL and OSMesa draw without one."),
                    format_text("xvfb-run -a smalti run COMMAND"));
}

/* A door that only wants an X server is in order. */
static bool is_in_order(const Probe *result)
{
    return result->verdict == VERDICT_SMALTI || result->verdict == VERDICT_NO_DISPLAY ||
           result->verdict == VERDICT_NO_X_LIBRARY;
}

static bool all_in_order(const Probe *probes)
{
    return is_in_order(&probes[DOOR_EGL]) && is_in_order(&probes[DOOR_GLX]) &&
           is_in_order(&probes[DOOR_OSMESA]);
}

static void advise_reinstalling(const char *problem)
{
    report_obstacle(format_text("%s.", problem),
                    format_text("Install Smalti again, as with: pip install --force-reinstall smalti-*.whl"));
}

int run_doctor(void)
{
    printf("Smalti " SMALTI_VERSION " in %s\n", driver_folder());
    Probe usual[DOOR_COUNT], selected[DOOR_COUNT];
    try_doors(usual, false);
    Selection selection = {driver_folder()};
    if (!select_check_folder(&selection)) {
        advise_reinstalling(selection.problem);
        return EXIT_FAILURE;
    }
    try_doors(selected, true);

    bool works = all_in_order(selected);
    if (!works)
        advise_reinstalling("Smalti does not draw even when it is selected, so its files may be damaged");
    else if (!all_in_order(usual))
        report_obstacle(format_text("Programs do not get Smalti at every door unless it is selected."),
                        format_text("smalti run COMMAND"));
    find_obstacles();
    advise_on_display(&selected[DOOR_GLX]);
    if (!obstacle_count())
        puts("\nNothing is in the way.");
    return works ? EXIT_SUCCESS : EXIT_FAILURE;
}
