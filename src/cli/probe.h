/* A probe is the command run again, to try one thing as a program would. What it loads cannot affect the
 * next, and its crash is only a finding. */
#pragma once

#include <stdbool.h>

#define PROBE_COMMAND "--probe"

/* The probe's exit status. */
typedef enum Verdict {
    VERDICT_SMALTI,
    VERDICT_OTHER_DRIVER = 10,
    VERDICT_FAILED,
    VERDICT_NO_X_LIBRARY,
    VERDICT_NO_DISPLAY,
    VERDICT_CRASHED,
} Verdict;

typedef struct Probe {
    Verdict verdict;
    char library[512]; /* the one that the name led to, or empty */
    char answer[512];  /* GL_RENDERER, or why there is none */
    char remarks[512]; /* the first line that anything printed on standard error */
} Probe;

/* `subject` is EGL, GLX or OSMesa, or the path of a library, which is VERDICT_OTHER_DRIVER if it is a
 * driver's own. */
Probe probe(const char *subject, bool under_run);

/* The probe itself. It prints `library` and `answer`, a line each. */
int run_probe(char **arguments);
