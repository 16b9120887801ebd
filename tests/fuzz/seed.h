/* For the recorders. $FUZZ_SEEDS is the folder that they write to, which has one for each target. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

/* By StageKind, as the target of GLSL knows them. */
static const char *const seed_stage_names[] = {"vertex",   "control",  "evaluation",
                                               "geometry", "fragment", "compute"};

static inline FILE *seed_open(const char *target)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/XXXXXX", getenv("FUZZ_SEEDS"), target);
    FILE *file = fdopen(mkstemp(path), "wb");
    if (!file)
        abort();
    return file;
}
