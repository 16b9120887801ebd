/* The gl* entry points, which find the calling thread's context. */
#pragma once

typedef void (*DispatchFunction)(void);

/* NULL for a name that is neither in OpenGL nor in one of Smalti's extensions. The function for a command of
 * a later version or another profile reports GL_INVALID_OPERATION. */
DispatchFunction dispatch_find(const char *name);
