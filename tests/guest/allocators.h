/* Makes the driver's allocations fail, of memory and of threads. The linker sends them here. */
#pragma once

#include <stdbool.h>

/* The next allocation is number 0. Those from `first` to `last` fail. */
void allocators_fail(unsigned first, unsigned last);
/* Lets all succeed from now on. Gives how many there have been. */
unsigned allocators_recover(void);
