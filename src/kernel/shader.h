/* Inlines a stage into a kernel, and fills the holes that are the same in every stage. */
#pragma once

#include "base/map.h"
#include "kernel/draw_data.h"

typedef struct ShaderKey {
    uint64_t serial;
    SamplerKey samplers[MAX_STAGE_TEXTURES + MAX_STAGE_IMAGES]; /* in the order of the stage's textures */
} ShaderKey;

/* An output's type shows only when it is written, so it has a variable of each. */
typedef struct Output {
    IrVariable variables[2];
    bool is_float;
} Output;

typedef struct Invocation Invocation;

/* The first member of a kernel's own state. */
struct Invocation {
    const Stage *stage;
    const ShaderKey *key;
    /* Fills the holes that are particular to the stage, and returns the result if there is one. */
    IrValue (*fill)(IrBuilder *b, Invocation *invocation, const IrHole *hole);
    IrVariable is_real; /* a lane that is not fills out a vector or a quad, and writes no memory */
    IrValue shared;     /* the work group's memory */
    Map routines;       /* for texture lookups that are not inlined */
    Output outputs[SLOT_COUNT];
};

void shader_inline(IrBuilder *b, Invocation *invocation, IrValue is_real);
/* The int or float that an output holds now. */
IrValue shader_output(IrBuilder *b, const Invocation *invocation, unsigned slot);
