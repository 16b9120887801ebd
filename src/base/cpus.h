/* How many CPUs the process may keep busy. */
#pragma once

#include "base/macros.h"

/* The lesser of the calling thread's affinity mask and the quota. */
unsigned cpus_available(void);

/* The tightest quota, rounded up to whole CPUs, among the control groups that the file `membership` names and
 * those above them, of either version, in the hierarchies under `mount`. UINT32_MAX if there is none. */
unsigned cpus_quota(const char *membership, const char *mount);
