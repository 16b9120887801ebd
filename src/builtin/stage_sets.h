/* Sets of stages, for the front ends' tables of built-in variables. */
#pragma once

#include "kernel/stage.h"

enum {
    VERTEX = 1 << STAGE_VERTEX,
    CONTROL = 1 << STAGE_CONTROL,
    EVALUATION = 1 << STAGE_EVALUATION,
    GEOMETRY = 1 << STAGE_GEOMETRY,
    FRAGMENT = 1 << STAGE_FRAGMENT,
    COMPUTE = 1 << STAGE_COMPUTE,
    READ_VERTICES = CONTROL | EVALUATION | GEOMETRY,
    WRITE_VERTICES = VERTEX | READ_VERTICES,
    MAY_BE_LAST = VERTEX | EVALUATION | GEOMETRY, /* before rasterisation */
};
