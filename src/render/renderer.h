/* What a renderer remembers between calls. */
#pragma once

#include "render/pass.h"

struct Renderer {
    Pass pass;
    Watchdog *watchdog;
    DrawRecord draw; /* the state of the last draw, in the pass's memory */
    Topology list;   /* the kind of primitive that its pipeline is for */
    const Storage *indices;
    unsigned stale;    /* StatePart bits that must be recorded again, changed or not */
    bool has_conflict; /* the draw being recorded reads what the pass writes, or the reverse */
};

/* Makes the pass one for these targets with room for more, first running what it has if need be. */
bool renderer_prepare(Renderer *renderer, const RenderTargets *targets);
/* Notes an access to a storage, which may be NULL, and any conflict. False when memory has run out. */
bool renderer_use(Renderer *renderer, Storage *storage, Access access);
/* Likewise for the targets, given a bit for each that is written. */
bool renderer_use_targets(Renderer *renderer, unsigned written);
/* Copies the uniforms, blocks and textures into the pass, for `draw`. False when memory has run out. */
bool renderer_record_resources(Renderer *renderer, const RenderState *state);
