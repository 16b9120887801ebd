/* The driver's door for libOSMesa.so.8. */
#pragma once

#include "base/macros.h"
#include "dispatch/dispatch.h"

/* What the library's export of this name leads to. For a command that Smalti lacks, that is a function which
 * reports an error and gives zero. */
EXPORT DispatchFunction smalti_osmesa_export(const char *name);
