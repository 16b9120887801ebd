/* Decides how draws with some state are run, and gets their kernels. */
#pragma once

#include "render/pass.h"

/* The pixels that a draw may touch through a viewport. */
Rectangle pipeline_bounds(const RenderState *state, unsigned viewport);
const Stage *pipeline_last_stage(const RenderState *state); /* before the rasteriser */

/* What a draw's state would let it write, if it were rasterised. */
typedef struct Writes {
    bool colour, depth_or_stencil;
    bool stencil_on_failure; /* so even samples that do not pass may count */
} Writes;

Writes pipeline_writes(const RenderState *state);
/* `key` must be zeroed. */
void pipeline_describe_shader(const RenderState *state, const Stage *stage, ShaderKey *key);

/* For draws of a topology's class and corners. It lives in the pass. NULL when memory has run out. */
const Pipeline *pipeline_create(Pass *pass, const RenderState *state, Topology topology);
/* True if a pipeline is right for a state that differs from its own only in attributes and textures. */
bool pipeline_fits(const Pipeline *pipeline, const RenderState *state);
