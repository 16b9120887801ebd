/* Keeps LegacyUniforms in step with the state, a section at a time and only when a stage reads it. */
#pragma once

#include "gl/api.h"
#include "shader/legacy_uniforms.h"

typedef struct DerivedUniforms {
    uint32_t fresh; /* a bit for each section that is up to date */
    LegacyUniforms values;
} DerivedUniforms;

/* The sections that hold these words. */
uint32_t derived_uniforms_sections(uint32_t first_word, uint32_t count);
/* `changes` has LegacyChange bits. */
void derived_uniforms_invalidate(DerivedUniforms *uniforms, unsigned changes);
void derived_uniforms_refresh(DerivedUniforms *uniforms, const Context *ctx, uint32_t sections);
