/* Turns OpenGL's state into the renderer's, a part at a time. A part stays dirty until it has been derived
 * without an error, so every draw that meets the same fault reports it.
 */
#include "gl/context.h"
#include "gl/legacy/stages.h"

enum {
    PROGRAM_PARTS = PART_STAGES | PART_UNIFORMS | PART_BLOCKS,
    FOLLOW_STAGES = PART_UNIFORMS | PART_BLOCKS | PART_TEXTURES | PART_ATTRIBUTES | PART_FEEDBACK,
    FOLLOW_TARGETS = PART_RASTER | PART_FRAGMENT,
};

static inline bool derive_parts(Context *ctx, unsigned parts, bool (*derive)(Context *ctx))
{
    if (!(ctx->dirty & parts))
        return true;
    if (!derive(ctx))
        return false;
    ctx->unsent |= ctx->dirty & parts;
    ctx->dirty &= ~parts;
    return true;
}

bool context_derive_targets(Context *ctx)
{
    if (ctx->dirty & PART_TARGETS)
        ctx->dirty |= FOLLOW_TARGETS;
    return derive_parts(ctx, PART_TARGETS, framebuffer_derive);
}

static inline bool derive_program(Context *ctx, bool dispatching)
{
    if (ctx->dispatching != dispatching)
        ctx->dirty |= PART_STAGES;
    ctx->dispatching = dispatching;
    if (ctx->dirty & (PROGRAM_PARTS | PART_TEXTURES) && !program_choose(ctx))
        return false;
    if (ctx->legacy && !legacy_stages_derive(ctx))
        return false;
    if (ctx->dirty & PART_STAGES)
        ctx->dirty |= FOLLOW_STAGES | (fragment_follows_stages(ctx) ? PART_FRAGMENT : 0);
    return derive_parts(ctx, PROGRAM_PARTS, program_derive);
}

bool context_derive_stages(Context *ctx)
{
    return derive_program(ctx, false) && derive_parts(ctx, PART_TEXTURES, texture_derive) &&
           derive_parts(ctx, PART_RASTER, raster_derive);
}

bool context_derive_compute(Context *ctx)
{
    return derive_program(ctx, true) && derive_parts(ctx, PART_TEXTURES, texture_derive) &&
           derive_parts(ctx, PART_RASTER, raster_derive) && derive_parts(ctx, PART_COUNTERS, query_derive);
}

static bool derive_all(Context *ctx, unsigned arrays)
{
    if (!derive_program(ctx, false))
        return false;
    if (!ctx->dirty)
        return true;
    return derive_parts(ctx, PART_TEXTURES, texture_derive) && context_derive_targets(ctx) &&
           derive_parts(ctx, arrays, vertex_derive) && derive_parts(ctx, PART_RASTER, raster_derive) &&
           derive_parts(ctx, PART_FRAGMENT, fragment_derive) &&
           derive_parts(ctx, PART_FEEDBACK, feedback_derive) &&
           derive_parts(ctx, PART_COUNTERS, query_derive);
}

bool context_derive(Context *ctx)
{
    return derive_all(ctx, PART_ATTRIBUTES);
}

bool context_derive_without_arrays(Context *ctx)
{
    bool is_derived = derive_all(ctx, 0);
    ctx->dirty |= PART_ATTRIBUTES;
    return is_derived;
}
