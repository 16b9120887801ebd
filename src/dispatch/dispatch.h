/* The gl* entry points, which find the calling thread's context. */
#pragma once

typedef void (*DispatchFunction)(void);

/* NULL for a name that Smalti does not implement. */
DispatchFunction dispatch_find(const char *name);
