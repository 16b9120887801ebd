/* The parameters that textures and sampler objects have in common. */
#pragma once

#include "gl/parameter.h"
#include "gl/texture.h"

struct Sampler {
    Object object;
    SamplerState state; /* the swizzle and `seamless` are not set here */
};

void sampler_state_init(SamplerState *state);
bool sampler_state_has(GLenum pname);
/* False after recording an error, as for a pname that is not sampler state. */
bool sampler_state_set(Context *ctx, SamplerState *state, GLenum pname, ParameterInput input);
void sampler_state_get(Context *ctx, const SamplerState *state, GLenum pname, ParameterOutput output);

static inline bool wrap_repeats(Wrap wrap)
{
    return wrap == WRAP_REPEAT || wrap == WRAP_MIRRORED_REPEAT;
}
