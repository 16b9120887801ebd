#include "thin/door.h"

#include "base/prefix.h"
#include "gl/call.h"
#include "osmesa/door.h"
#include "thin/calls.h"

DispatchFunction thin_find(const ThinCall *calls, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(calls[i].name, name) == 0)
            return calls[i].function;
    return NULL;
}

static DispatchFunction find_function(const char *name)
{
    if (begins_with(name, "egl") || begins_with(name, "__egl"))
        return thin_find_egl(name);
    if (begins_with(name, "glX") || begins_with(name, "__glx"))
        return thin_find_glx(name);
    return osmesa_GetProcAddress(name);
}

/* Stands in for a command of any signature. */
static intptr_t refuse(void)
{
    call_refuse("a command", "it belongs to an extension that Smalti lacks");
    return 0;
}

DispatchFunction smalti_export(const char *name)
{
    DispatchFunction function = find_function(name);
    return function ? function : (DispatchFunction)(void *)refuse;
}

DispatchFunction thin_get_proc_address(const char *name)
{
    if (!name)
        return NULL;
    return begins_with(name, "gl") && !begins_with(name, "glX") ? smalti_export(name) : find_function(name);
}
