/* Decides how draws with some state are run, and gets their kernels. */
#pragma once

#include "render/pass.h"

/* The pixels that a draw may touch. */
Rectangle pipeline_bounds(const RenderState *state);

/* For draws of a topology's class and corners. It lives in the pass. NULL when memory has run out. */
const Pipeline *pipeline_create(Pass *pass, const RenderState *state, Topology topology);
