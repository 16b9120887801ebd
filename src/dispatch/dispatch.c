#include "dispatch/dispatch.h"

#include <stdlib.h>

#include "dispatch/entry_points.h"

static int compare_name(const void *name, const void *offset)
{
    return strcmp(name, entry_point_names.text + *(const uint16_t *)offset);
}

DispatchFunction dispatch_find(const char *name)
{
    const NameList *names = &entry_point_names;
    const uint16_t *found = bsearch(name, names->offsets, names->count, sizeof *names->offsets, compare_name);
    return found ? entry_point((unsigned)(found - names->offsets)) : NULL;
}
