/* Most contexts share with no other, so their calls take no mutex. Such a call raises `unlocked_call` and
 * then looks at `needs`; a thread that adds a second context, or forks, adds a need and then waits for
 * `unlocked_call` to fall. At least one of them sees the other's flag, so no call runs unlocked beside
 * another context's, and a child process finds every context between two calls.
 */
#include "gl/call.h"

#include <unistd.h>

#include "base/spin.h"
#include "gl/context.h"

enum { NEED_SHARING = 1 << 0, NEED_FORK = 1 << 1 };

static _Thread_local Context *current;
static _Thread_local unsigned mutexes_held;

/* A fork holds the mutex from start to end. */
static struct {
    pthread_mutex_t mutex;
    LIST_HEAD(, CallLock) all;
} locks = {PTHREAD_MUTEX_INITIALIZER};

static const pthread_mutex_t free_mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

/* A debug callback may call OpenGL, make a context or fork. */
static bool is_own_unlocked_call(const CallLock *lock)
{
    return current && &current->shared->lock == lock && atomic_load(&lock->unlocked_call);
}

static void add_need(CallLock *lock, unsigned need)
{
    enum { QUICK_TURNS = 1000, NAP_MICROSECONDS = 200 };
    atomic_fetch_or(&lock->needs, need);
    for (unsigned turn = 0; !is_own_unlocked_call(lock) && atomic_load(&lock->unlocked_call); turn++) {
        if (turn < QUICK_TURNS)
            spin_pause(turn);
        else
            usleep(NAP_MICROSECONDS);
    }
}

/* ---- Fork ---- */

static void before_fork(void)
{
    pthread_mutex_lock(&locks.mutex);
    for (CallLock *lock = LIST_FIRST(&locks.all); lock; lock = LIST_NEXT(lock, link)) {
        add_need(lock, NEED_FORK);
        pthread_mutex_lock(&lock->mutex);
    }
}

static void after_fork_in_parent(void)
{
    for (CallLock *lock = LIST_FIRST(&locks.all); lock; lock = LIST_NEXT(lock, link)) {
        atomic_fetch_and(&lock->needs, ~(unsigned)NEED_FORK);
        pthread_mutex_unlock(&lock->mutex);
    }
    pthread_mutex_unlock(&locks.mutex);
}

/* A recursive mutex knows its owner by a number that has now changed, so it cannot be unlocked. */
static void after_fork_in_child(void)
{
    for (CallLock *lock = LIST_FIRST(&locks.all); lock; lock = LIST_NEXT(lock, link)) {
        atomic_fetch_and(&lock->needs, ~(unsigned)NEED_FORK);
        lock->mutex = free_mutex;
        lock->unlocked_call = is_own_unlocked_call(lock) && current->call;
    }
    pthread_mutex_unlock(&locks.mutex);
}

/* This runs after the constructors of base/fork.h, so its locks are taken before theirs. */
__attribute__((constructor)) static void guard_calls(void)
{
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

/* ---- Locks ---- */

void call_lock_init(CallLock *lock)
{
    *lock = (CallLock){.mutex = free_mutex};
    pthread_mutex_lock(&locks.mutex);
    LIST_INSERT_HEAD(&locks.all, lock, link);
    pthread_mutex_unlock(&locks.mutex);
}

void call_lock_free(CallLock *lock)
{
    pthread_mutex_lock(&locks.mutex);
    LIST_REMOVE(lock, link);
    pthread_mutex_unlock(&locks.mutex);
    pthread_mutex_destroy(&lock->mutex);
}

void call_lock_share(CallLock *lock)
{
    add_need(lock, NEED_SHARING);
}

/* A mutex is not fair, so a thread that makes call after call steps aside, or a fork might wait for ever. */
static void take_mutex(CallLock *lock)
{
    if (atomic_load(&lock->needs) & NEED_FORK && !mutexes_held && !is_own_unlocked_call(lock)) {
        pthread_mutex_lock(&locks.mutex);
        pthread_mutex_unlock(&locks.mutex);
    }
    pthread_mutex_lock(&lock->mutex);
    mutexes_held++;
}

/* True if it took the mutex. */
static bool enter(CallLock *lock)
{
    if (!atomic_load_explicit(&lock->needs, memory_order_relaxed)) {
        bool is_nested = atomic_exchange(&lock->unlocked_call, true);
        if (!atomic_load(&lock->needs))
            return false;
        atomic_store(&lock->unlocked_call, is_nested);
    }
    take_mutex(lock);
    return true;
}

/* ---- Calls ---- */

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
    if (ctx->reset.is_lost)
        return reset_admits(ctx);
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
    if (atomic_load_explicit(&ctx->reset.watchdog.has_fired, memory_order_relaxed))
        reset_report(ctx);
    ctx->call = call->outer;
    float_state_leave(call->float_state);
    if (call->locked) {
        mutexes_held--;
        pthread_mutex_unlock(&lock->mutex);
    } else if (!call->outer) {
        atomic_store_explicit(&lock->unlocked_call, false, memory_order_release);
    }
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
