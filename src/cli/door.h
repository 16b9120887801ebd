/* What the command asks the driver that EGL and OpenGL cannot tell it. */
#pragma once

#include "base/macros.h"

typedef struct DriverSettings {
    const char *backend;
    unsigned threads;
} DriverSettings;

EXPORT DriverSettings smalti_settings(void);
