/* Locks and fork. A child must find every lock free and what it guards whole, so fork takes them all first,
 * in the order in which they nest: the locks of OpenGL calls (gl/call.c), those of objects, and those of the
 * process. While one of the last is held, no other lock is taken. */
#pragma once

#include <pthread.h>
#include <sys/queue.h>

#include "base/macros.h"

/* Marks a function that gives a lock of the process to pthread_atfork. The first to register is taken last.
 */
#define FORK_GUARD __attribute__((constructor(101)))

/* No thread holds two of these at once, or holds one while it makes or frees another. */
typedef struct ObjectLock {
    pthread_mutex_t mutex;
    LIST_ENTRY(ObjectLock) link;
} ObjectLock;

void object_lock_init(ObjectLock *lock);
void object_lock_free(ObjectLock *lock);

/* A number for a thread, which is never 0 and never reused. */
typedef uint64_t ThreadId;

ThreadId thread_id(void);
/* False for 0, for the calling thread, and for a thread that fork has left behind in another process. */
bool thread_is_rival(ThreadId id);
