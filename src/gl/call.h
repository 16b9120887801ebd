/* What happens around every OpenGL command: finding the context, locking, and the floating-point state. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <sys/queue.h>

#include "base/float_state.h"
#include "gl/api.h"

/* Keeps the calls of a share group's contexts apart. */
typedef struct CallLock {
    pthread_mutex_t mutex;     /* recursive */
    atomic_uint needs;         /* a bit for each reason to take it */
    atomic_bool unlocked_call; /* its only context is in a call that began without the mutex */
    LIST_ENTRY(CallLock) link; /* among all, for fork */
} CallLock;

/* A command in progress, on its caller's stack. */
typedef struct Call Call;
struct Call {
    const char *name;
    Call *outer; /* a debug callback may call OpenGL */
    FloatState float_state;
    bool locked;
};

void call_lock_init(CallLock *lock);
void call_lock_free(CallLock *lock);
/* Must come before a group's second context is used. */
void call_lock_share(CallLock *lock);

/* The calling thread's context, or NULL. */
Context *call_context(void);
void call_set_context(Context *ctx);

typedef enum CommandTrait {
    COMMAND_OLD = 1 << 0,            /* of the compatibility profile alone */
    COMMAND_IN_PRIMITIVE = 1 << 1,   /* may come between glBegin and glEnd */
    COMMAND_KEEPS_VERTICES = 1 << 2, /* those of immediate mode need not be drawn first */
    COMMAND_LISTED = 1 << 3,  /* a display list takes it, and heeds its other traits when it is executed */
    COMMAND_DESKTOP = 1 << 4, /* OpenGL ES lacks it */
    COMMAND_ES = 1 << 5,      /* of OpenGL ES alone */
} CommandTrait;

/* Begins a command in the calling thread's context. NULL if there is none, or after recording that it refuses
 * the command; there is then no call to end. */
Context *call_begin(Call *call, const char *name, unsigned traits);
/* Begins work that a door asks of any context, from any thread. */
void call_begin_in(Context *ctx, Call *call, const char *name);
void call_end(Context *ctx, const Call *call);

/* The whole of a command that the context lacks. */
void call_refuse(const char *name, const char *reason);
