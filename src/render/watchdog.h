/* How a renderer tells its owner that a shader has spent its budget for loops. */
#pragma once

#include <stdatomic.h>

#include "base/macros.h"

typedef struct Watchdog {
    _Atomic uint32_t has_fired; /* a draw or a dispatch was abandoned; the owner may clear this */
    bool stops_all;             /* so is all other work, for as long as that stays set */
} Watchdog;
