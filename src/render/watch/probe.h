/* Finds out what a draw would do, without doing it. */
#pragma once

#include "render/render.h"

/* What becomes of a draw's primitives. When all are lost, it is the first step after which none is left. */
typedef enum Fate {
    FATE_DRAWN, /* some sample passes every test, or nothing could be learnt */
    FATE_NO_PRIMITIVES,
    FATE_NO_POSITION,
    FATE_NOT_A_NUMBER,
    FATE_ZERO_POSITIONS,
    FATE_ONE_POSITION,
    FATE_BEHIND_THE_EYE,
    FATE_OUT_OF_VIEW,
    FATE_TOO_SMALL,
    FATE_DEPTH_CLIPPED,
    FATE_USER_CLIPPED,
    FATE_CULLED,
    FATE_SCISSORED,
    FATE_DISCARDED,
    FATE_SAMPLE_MASKED,
    FATE_STENCIL_FAILS,
    FATE_DEPTH_FAILS,
    FATE_DISCARD_IS_ON,
    FATE_EMPTY_VIEWPORT,
    FATE_VIEWPORT_OUTSIDE,
    FATE_COUNT
} Fate;

typedef struct Findings {
    Fate fate;
    float first[4];        /* the first position, in clip coordinates */
    float low[3], high[3]; /* around those before the eye, in normalised device coordinates */
} Findings;

typedef struct Probe Probe;

/* NULL when memory has run out. */
Probe *probe_create(void);
/* Takes NULL. */
void probe_destroy(Probe *probe);

/* False if a stage writes memory. The rest take no such state, and no work may be waiting on what it reads.
 */
bool probe_can_repeat(const RenderState *state);
/* Whether the fate is FATE_DRAWN. */
bool probe_passes(Probe *probe, const RenderState *state, const Draw *draw);
/* For a draw that does not pass. */
Findings probe_find_fate(Probe *probe, const RenderState *state, const Draw *draw);
/* Whether the draw's colours depend on a texture that is incomplete, or on an attribute that is constant. */
bool probe_needs_texture(Probe *probe, const RenderState *state, const Draw *draw, unsigned index,
                         TextureTarget target, Format format);
bool probe_needs_attribute(Probe *probe, const RenderState *state, const Draw *draw, unsigned index);
