/* The parameters that textures and sampler objects have in common. */
#pragma once

#include "gl/parameter.h"
#include "gl/texture.h"

struct Sampler {
    Object object;
    SamplerParameters parameters;
};

void sampler_state_init(SamplerParameters *parameters);
bool sampler_state_has(GLenum pname);
/* False after recording an error, as for a pname that is not sampler state. */
bool sampler_state_set(Context *ctx, SamplerParameters *parameters, GLenum pname, ParameterInput input);
void sampler_state_get(Context *ctx, const SamplerParameters *parameters, GLenum pname,
                       ParameterOutput output);

/* Mirroring once counts too. */
static inline bool wrap_repeats(Wrap wrap)
{
    return wrap == WRAP_REPEAT || wrap == WRAP_MIRRORED_REPEAT || wrap == WRAP_MIRROR_CLAMP_TO_EDGE;
}
