/* Decides how draws with some state are run, and gets their kernels. */
#pragma once

#include "render/pass.h"

/* The pixels that a draw may touch through a viewport. */
Rectangle pipeline_bounds(const RenderState *state, unsigned viewport);
/* `key` must be zeroed. */
void pipeline_describe_shader(const RenderState *state, const Stage *stage, ShaderKey *key);

/* For draws of a topology's class and corners. It lives in the pass. NULL when memory has run out. */
const Pipeline *pipeline_create(Pass *pass, const RenderState *state, Topology topology);
/* True if a pipeline is right for a state that differs from its own only in attributes and textures. */
bool pipeline_fits(const Pipeline *pipeline, const RenderState *state);
