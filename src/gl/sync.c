/* Making a fence completes all recorded work, so a sync object is signalled from the start and no wait ever
 * blocks. A GLsync is a name, not an address, which makes a stale or wild one safe to check.
 */
#include "gl/sync.h"

#include "gl/context.h"

static Object *find_sync(Context *ctx, const void *sync)
{
    return (uintptr_t)sync <= UINT32_MAX ? names_find(&ctx->shared->syncs, (GLuint)(uintptr_t)sync) : NULL;
}

Object *sync_require(Context *ctx, const void *sync)
{
    Object *object = find_sync(ctx, sync);
    REQUIRE_OR(NULL, object, GL_INVALID_VALUE, "%p is not an existing sync object", sync);
    return object;
}

GLsync gl_FenceSync(Context *ctx, GLenum condition, GLbitfield flags)
{
    REQUIRE_OR(NULL, condition == GL_SYNC_GPU_COMMANDS_COMPLETE, GL_INVALID_ENUM,
               "condition is %s, not GL_SYNC_GPU_COMMANDS_COMPLETE", enum_name(condition));
    REQUIRE_OR(NULL, flags == 0, GL_INVALID_VALUE, "flags is %#x, not 0", flags);

    context_complete(ctx);
    GLuint name;
    NameTable *syncs = &ctx->shared->syncs;
    REQUIRE_MEMORY_OR(NULL,
                      names_generate(syncs, 1, &name) && names_create(syncs, sizeof(Object), name, NULL));
    return (GLsync)(uintptr_t)name; /* NOLINT(performance-no-int-to-ptr) */
}

GLboolean gl_IsSync(Context *ctx, GLsync sync)
{
    return find_sync(ctx, sync) != NULL;
}

void gl_DeleteSync(Context *ctx, GLsync sync)
{
    if (sync)
        names_remove(&ctx->shared->syncs, object_name(sync_require(ctx, sync)));
}

GLenum gl_ClientWaitSync(Context *ctx, GLsync sync, GLbitfield flags, GLuint64 timeout)
{
    (void)timeout;
    if (ctx->reset.is_lost)
        return GL_ALREADY_SIGNALED;
    REQUIRE_OR(GL_WAIT_FAILED, !(flags & ~(GLbitfield)GL_SYNC_FLUSH_COMMANDS_BIT), GL_INVALID_VALUE,
               "flags %#x has bits other than GL_SYNC_FLUSH_COMMANDS_BIT", flags);
    return sync_require(ctx, sync) ? GL_ALREADY_SIGNALED : GL_WAIT_FAILED;
}

void gl_WaitSync(Context *ctx, GLsync sync, GLbitfield flags, GLuint64 timeout)
{
    REQUIRE(flags == 0, GL_INVALID_VALUE, "flags is %#x, not 0", flags);
    REQUIRE(timeout == GL_TIMEOUT_IGNORED, GL_INVALID_VALUE, "timeout is not GL_TIMEOUT_IGNORED");
    sync_require(ctx, sync);
}

void gl_GetSynciv(Context *ctx, GLsync sync, GLenum pname, GLsizei count, GLsizei *length, GLint *values)
{
    static const GLenum pnames[] = {GL_OBJECT_TYPE, GL_SYNC_STATUS, GL_SYNC_CONDITION, GL_SYNC_FLAGS};
    static const GLint answers[] = {GL_SYNC_FENCE, GL_SIGNALED, GL_SYNC_GPU_COMMANDS_COMPLETE, 0};
    if (ctx->reset.is_lost && pname == GL_SYNC_STATUS)
        *values = GL_SIGNALED;
    if (ctx->reset.is_lost || !sync_require(ctx, sync))
        return;
    int index = ENUM_INDEX(pnames, pname);
    REQUIRE(index >= 0, GL_INVALID_ENUM, "pname %s is not a property of a sync object", enum_name(pname));
    REQUIRE(count >= 0, GL_INVALID_VALUE, "count %d is negative", count);

    if (count)
        *values = answers[index];
    if (length)
        *length = count > 0;
}
