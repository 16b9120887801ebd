/* A pipeline while it is being made. State that makes no difference is left out of the keys, so that fewer
 * kernels are compiled. */
#pragma once

#include "kernel/fragment.h"
#include "render/pipeline.h"

typedef struct Plan {
    Pass *pass;
    const RenderState *state;
    Pipeline *pipeline;
    const Stage *last; /* before the rasteriser */
    unsigned classes;  /* a bit for each class that reaches it */
    bool multisamples, sizes_points, picks_viewports;
    TestKey test;
    FragmentKey fragment; /* but for its shape */
    bool shades, occludes;
    bool failed;
} Plan;

static inline Code *plan_get_kernel(Plan *plan, const KernelKind *kind, const void *key, const Stage *stage)
{
    Code *code = kernel_get(kind, key, stage);
    plan->failed |= !pass_keep_kernel(plan->pass, code);
    return code;
}

static inline uint8_t pipeline_row_word(const Pipeline *pipeline, unsigned slot)
{
    const SlotSet *kept = &pipeline->row.kept;
    return slots_have(kept, slot) ? (uint8_t)(ROW_HEADER_WORDS + slot_rank(kept, slot)) : 0;
}

/* plan_fragments.c: what is tested and written, and on which side of the shader. */
void plan_fragments(Plan *plan);
/* plan_vertices.c: the rows, kernels and batches of the stages before the rasteriser. It comes second, as a
 * row keeps only what fragments need. */
void plan_vertices(Plan *plan, PrimitiveClass class);
