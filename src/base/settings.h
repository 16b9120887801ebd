/* The SMALTI_* environment variables, read once. A bad value gets one message and the default. */
#pragma once

#include "base/backend.h"
#include "base/macros.h"

typedef enum DebugFlag {
    DEBUG_IR = 1 << 0,       /* dump each kernel's IR */
    DEBUG_CODE = 1 << 1,     /* dump each kernel's machine code */
    DEBUG_PERF = 1 << 2,     /* write a map of the kernels for perf */
    DEBUG_IN_ORDER = 1 << 3, /* shade hidden fragments too */
    DEBUG_VALIDATE = 1 << 4, /* check the IR after each pass */
} DebugFlag;

typedef enum Explain { EXPLAIN_NOTHING, EXPLAIN_MISTAKES, EXPLAIN_ALL } Explain;

enum { MAX_THREADS = 256 };

typedef struct Settings {
    Backend backend;
    const char *obstacle; /* why only the interpreter can run, or NULL */
    unsigned debug;       /* DebugFlag bits */
    unsigned loop_budget; /* of each invocation, in instructions; 0 for no limit */
    Explain explain;
    const char *frames, *profile; /* the paths of a folder and a file, or NULL */
} Settings;

const Settings *settings(void);
/* Reads afresh how many threads may work, the calling one included. */
unsigned settings_read_threads(void);
