#include "base/fork.h"

#include <stdatomic.h>

static struct {
    pthread_mutex_t mutex;
    LIST_HEAD(, ObjectLock) all;
} locks = {PTHREAD_MUTEX_INITIALIZER};

static _Thread_local ThreadId own_id;
static _Atomic ThreadId last_id;
static ThreadId last_id_before_fork, survivor;

static void lock_objects(void)
{
    pthread_mutex_lock(&locks.mutex);
    for (ObjectLock *lock = LIST_FIRST(&locks.all); lock; lock = LIST_NEXT(lock, link))
        pthread_mutex_lock(&lock->mutex);
}

static void unlock_objects(void)
{
    for (ObjectLock *lock = LIST_FIRST(&locks.all); lock; lock = LIST_NEXT(lock, link))
        pthread_mutex_unlock(&lock->mutex);
    pthread_mutex_unlock(&locks.mutex);
}

static void begin_child(void)
{
    last_id_before_fork = last_id;
    survivor = own_id;
    unlock_objects();
}

__attribute__((constructor(102))) static void guard_objects(void)
{
    pthread_atfork(lock_objects, unlock_objects, begin_child);
}

void object_lock_init(ObjectLock *lock)
{
    pthread_mutex_init(&lock->mutex, NULL);
    pthread_mutex_lock(&locks.mutex);
    LIST_INSERT_HEAD(&locks.all, lock, link);
    pthread_mutex_unlock(&locks.mutex);
}

void object_lock_free(ObjectLock *lock)
{
    pthread_mutex_lock(&locks.mutex);
    LIST_REMOVE(lock, link);
    pthread_mutex_unlock(&locks.mutex);
    pthread_mutex_destroy(&lock->mutex);
}

ThreadId thread_id(void)
{
    if (!own_id)
        own_id = ++last_id;
    return own_id;
}

bool thread_is_rival(ThreadId id)
{
    return id && id != own_id && (id > last_id_before_fork || id == survivor);
}
