/* The way to the calls of GL/osmesa.h. */
#pragma once

#include "dispatch/dispatch.h"

/* One of those calls or of OpenGL's, or NULL. */
DispatchFunction osmesa_GetProcAddress(const char *name);
