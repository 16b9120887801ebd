/* What the command asks the driver that EGL and OpenGL cannot tell it. */
#pragma once

#include "base/macros.h"

typedef struct DriverSettings {
    const char *backend;
    const char *obstacle; /* why it has to be the interpreter, or NULL */
    unsigned threads;
} DriverSettings;

EXPORT DriverSettings smalti_settings(void);
