/* The generated table of entry points. */
#pragma once

#include "dispatch/dispatch.h"
#include "gl/names.h"

/* Sorted. */
extern const NameList entry_point_names;

/* The function for that index into the names. */
DispatchFunction entry_point(unsigned index);
