/* Most contexts share with no other, so their calls take no mutex. Such a call raises `unlocked_call` and
 * then looks at `needed`; a thread that adds a second context raises `needed` and then waits for
 * `unlocked_call` to fall. At least one of them sees the other's flag, so no call runs unlocked beside
 * another context's.
 */
#include "gl/call.h"

#include <sched.h>

#include "gl/context.h"

static _Thread_local Context *current;

void call_lock_init(CallLock *lock)
{
    *lock = (CallLock){.mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP};
}

void call_lock_free(CallLock *lock)
{
    pthread_mutex_destroy(&lock->mutex);
}

void call_lock_share(CallLock *lock)
{
    atomic_store(&lock->needed, true);
    bool own_call = current && current->call && &current->shared->lock == lock;
    while (!own_call && atomic_load(&lock->unlocked_call))
        sched_yield();
}

/* True if it took the mutex. */
static bool enter(CallLock *lock)
{
    if (!atomic_load_explicit(&lock->needed, memory_order_relaxed)) {
        atomic_store(&lock->unlocked_call, true);
        if (!atomic_load(&lock->needed))
            return false;
        atomic_store(&lock->unlocked_call, false);
    }
    pthread_mutex_lock(&lock->mutex);
    return true;
}

Context *call_context(void)
{
    return current;
}

void call_set_context(Context *ctx)
{
    current = ctx;
}

static void begin(Context *ctx, Call *call, const char *name)
{
    bool locked = enter(&ctx->shared->lock);
    *call = (Call){.name = name, .outer = ctx->call, .float_state = float_state_enter(), .locked = locked};
    ctx->call = call;
}

static bool admits(Context *ctx, unsigned traits)
{
    REQUIRE_OR(false, !(traits & (ctx->es ? COMMAND_DESKTOP : COMMAND_ES)), GL_INVALID_OPERATION,
               "the command %s OpenGL ES", ctx->es ? "is not part of" : "needs");
    if (ctx->compatibility)
        return (traits & COMMAND_LISTED && ctx->lists.is_recording) || immediate_admits(ctx, traits);
    REQUIRE_OR(false, !(traits & COMMAND_OLD), GL_INVALID_OPERATION,
               "the command needs the compatibility profile");
    return true;
}

Context *call_begin(Call *call, const char *name, unsigned traits)
{
    Context *ctx = current;
    if (!ctx)
        return NULL;
    begin(ctx, call, name);
    if (admits(ctx, traits))
        return ctx;
    call_end(ctx, call);
    return NULL;
}

void call_begin_in(Context *ctx, Call *call, const char *name)
{
    if (ctx != current && atomic_load(&ctx->is_current))
        call_lock_share(&ctx->shared->lock);
    begin(ctx, call, name);
    if (ctx == current)
        immediate_flush(ctx);
}

void call_end(Context *ctx, const Call *call)
{
    CallLock *lock = &ctx->shared->lock;
    ctx->call = call->outer;
    float_state_leave(call->float_state);
    if (call->locked)
        pthread_mutex_unlock(&lock->mutex);
    else if (!call->outer)
        atomic_store_explicit(&lock->unlocked_call, false, memory_order_release);
}

void call_refuse(const char *name, const char *reason)
{
    Call call;
    Context *ctx = call_begin(&call, name, 0);
    if (!ctx)
        return;
    context_error(ctx, GL_INVALID_OPERATION, "%s", reason);
    call_end(ctx, &call);
}
