/* The SMALTI_* environment variables, read once. A bad value gets one message and the default. */
#pragma once

#include "base/backend.h"
#include "base/macros.h"

typedef enum DebugFlag {
    DEBUG_ERRORS = 1 << 0,   /* print GL errors and failed shaders' logs */
    DEBUG_IR = 1 << 1,       /* dump each kernel's IR */
    DEBUG_CODE = 1 << 2,     /* dump each kernel's machine code */
    DEBUG_PERF = 1 << 3,     /* write a map of the kernels for perf */
    DEBUG_IN_ORDER = 1 << 4, /* shade hidden fragments too */
    DEBUG_VALIDATE = 1 << 5, /* check the IR after each pass */
} DebugFlag;

enum { MAX_THREADS = 256 };

typedef struct Settings {
    Backend backend;
    const char *obstacle; /* why only the interpreter can run, or NULL */
    unsigned debug;       /* DebugFlag bits */
    unsigned loop_budget; /* of each invocation, in instructions; 0 for no limit */
} Settings;

const Settings *settings(void);
/* Reads afresh how many threads may work, the calling one included. */
unsigned settings_read_threads(void);
