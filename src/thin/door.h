/* The driver's door for the thin libraries, which are all that programs load.
 *
 * Two of them are vendors for libglvnd. One stands in for Mesa's libOSMesa, and the rest for libglvnd itself.
 * None has code of its own, so a process that loads several has one driver. */
#pragma once

#include "base/macros.h"
#include "dispatch/dispatch.h"

/* What a library's export of this name leads to. For a command that Smalti lacks, that is a function which
 * reports an error and gives zero. */
EXPORT DispatchFunction smalti_export(const char *name);
