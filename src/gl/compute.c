/* Dispatching compute shaders, and the barriers that order what shaders write. */
#include "gl/context.h"

enum {
    REGION_BARRIERS = GL_ATOMIC_COUNTER_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT |
                      GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                      GL_TEXTURE_FETCH_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT,
    BARRIERS = REGION_BARRIERS | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT |
               GL_COMMAND_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
               GL_BUFFER_UPDATE_BARRIER_BIT | GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT |
               GL_TRANSFORM_FEEDBACK_BARRIER_BIT,
};

static bool prepare(Context *ctx)
{
    if (!context_derive_compute(ctx))
        return false;
    REQUIRE_OR(false, ctx->render.stages[STAGE_COMPUTE], GL_INVALID_OPERATION,
               "no program with a compute shader is in use");
    return true;
}

static bool is_within_limit(const GLuint groups[3])
{
    return MAX(MAX(groups[0], groups[1]), groups[2]) <= MAX_GROUP_COUNT;
}

static void dispatch(Context *ctx, const GLuint groups[3])
{
    if (groups[0] && groups[1] && groups[2] && context_condition_passes(ctx))
        REQUIRE_MEMORY(ctx->watcher ? watch_dispatch(ctx, groups)
                                    : render_dispatch(ctx->renderer, &ctx->render, groups, NULL));
}

void gl_DispatchCompute(Context *ctx, GLuint num_groups_x, GLuint num_groups_y, GLuint num_groups_z)
{
    const GLuint groups[] = {num_groups_x, num_groups_y, num_groups_z};
    if (!prepare(ctx))
        return;
    REQUIRE(is_within_limit(groups), GL_INVALID_VALUE,
            "a count of groups is above GL_MAX_COMPUTE_WORK_GROUP_COUNT, %d", MAX_GROUP_COUNT);
    dispatch(ctx, groups);
}

/* Counts past the limit are no error here. They dispatch nothing. */
void gl_DispatchComputeIndirect(Context *ctx, GLintptr indirect)
{
    GLuint groups[3];
    REQUIRE(!ctx->lists.is_recording, GL_INVALID_OPERATION,
            "a display list cannot hold an indirect dispatch");
    const uint8_t *command = buffer_read_commands(ctx, GL_DISPATCH_INDIRECT_BUFFER, indirect, sizeof groups);
    if (!command || !prepare(ctx))
        return;
    memcpy(groups, command, sizeof groups);
    if (is_within_limit(groups))
        dispatch(ctx, groups);
}

static void barrier(Context *ctx, GLbitfield barriers, GLbitfield known)
{
    REQUIRE(barriers == GL_ALL_BARRIER_BITS || !(barriers & ~known), GL_INVALID_VALUE,
            "barriers %#x has bits that this command does not take", barriers);
    context_complete(ctx);
}

void gl_MemoryBarrier(Context *ctx, GLbitfield barriers)
{
    barrier(ctx, barriers, BARRIERS | (ctx->es ? 0 : GL_QUERY_BUFFER_BARRIER_BIT));
}

void gl_MemoryBarrierByRegion(Context *ctx, GLbitfield barriers)
{
    barrier(ctx, barriers, REGION_BARRIERS);
}

void gl_TextureBarrier(Context *ctx)
{
    context_complete(ctx);
}
