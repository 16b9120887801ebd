/* Open jobs form a list, and an idle worker joins the first that has a place left. Workers spin for a
 * moment before they sleep, because the jobs of a frame follow each other closely and waking takes longer
 * than a small job does. */
#include "base/pool.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/float_state.h"
#include "base/fork.h"
#include "base/settings.h"
#include "base/spin.h"

enum { SPIN_TURNS = 400, WORKER_STACK_SIZE = 256 << 10 };

typedef struct Job Job;
struct Job {
    Job *next;
    PoolWork *work;
    void *data;
    unsigned width, joined;
    atomic_uint running; /* workers other than the caller */
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t job_opened, worker_left;
    Job *jobs;
    atomic_uint jobs_opened;
    unsigned workers, sleepers;
    pthread_key_t scratch_key;
    atomic_uint width; /* 0 until the process first asks */
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER};

static void lock(void)
{
    pthread_mutex_lock(&pool.lock);
}

static void unlock(void)
{
    pthread_mutex_unlock(&pool.lock);
}

/* A child often narrows its affinity before it draws. */
static void restart_in_child(void)
{
    pool.width = 0;
    pool.jobs = NULL;
    pool.workers = pool.sleepers = 0;
    pthread_cond_init(&pool.job_opened, NULL);
    pthread_cond_init(&pool.worker_left, NULL);
    unlock();
}

FORK_GUARD static void set_up(void)
{
    pthread_key_create(&pool.scratch_key, free);
    pthread_atfork(lock, unlock, restart_in_child);
}

/* Called, and returns, with the lock held. */
static void wait_for_job(void)
{
    unsigned seen = pool.jobs_opened;
    unlock();
    for (unsigned turn = 0; turn < SPIN_TURNS && pool.jobs_opened == seen; turn++)
        spin_pause(turn);
    lock();
    if (pool.jobs_opened == seen) {
        pool.sleepers++;
        pthread_cond_wait(&pool.job_opened, &pool.lock);
        pool.sleepers--;
    }
}

static void *worker_main(void *unused)
{
    float_state_enter();
    lock();
    for (;;) {
        Job *job = pool.jobs;
        while (job && job->joined == job->width)
            job = job->next;
        if (!job) {
            wait_for_job();
            continue;
        }
        unsigned worker = job->joined++;
        job->running++;
        unlock();
        job->work(job->data, worker);
        lock();
        job->width = job->joined; /* no work is left for latecomers */
        if (--job->running == 0)
            pthread_cond_broadcast(&pool.worker_left);
    }
    return unused;
}

/* A thread that fails to start only costs speed. */
static void start_workers(unsigned count)
{
    sigset_t all, callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
    for (pthread_t thread;
         pool.workers < count && !pthread_create(&thread, &attributes, worker_main, NULL);) {
        pthread_setname_np(thread, "smalti");
        pool.workers++;
    }
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
}

static void open_job(Job *job)
{
    lock();
    if (pool.workers < job->width - 1)
        start_workers(job->width - 1);
    job->next = pool.jobs;
    pool.jobs = job;
    unsigned to_wake = MIN(pool.sleepers, job->width - 1);
    pool.jobs_opened++;
    unlock();
    while (to_wake--)
        pthread_cond_signal(&pool.job_opened);
}

static void close_job(Job *job)
{
    lock();
    Job **link = &pool.jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    unlock();

    for (unsigned turn = 0; turn < SPIN_TURNS; turn++) {
        if (!job->running)
            return;
        spin_pause(turn);
    }
    lock();
    while (job->running)
        pthread_cond_wait(&pool.worker_left, &pool.lock);
    unlock();
}

void pool_run(PoolWork *work, void *data, unsigned width)
{
    Job job = {.work = work, .data = data, .width = MIN(width, pool_width()), .joined = 1};
    bool is_shared = job.width > 1;
    FloatState callers = float_state_enter();
    if (is_shared)
        open_job(&job);
    work(data, 0);
    if (is_shared)
        close_job(&job);
    float_state_leave(callers);
}

unsigned pool_width(void)
{
    if (!pool.width) {
        lock();
        if (!pool.width)
            pool.width = settings_read_threads();
        unlock();
    }
    return pool.width;
}

void *pool_scratch(size_t size)
{
    enum { ALIGNMENT = 64, SMALLEST = 16 << 10 };
    typedef struct Scratch {
        size_t size;
        _Alignas(ALIGNMENT) uint8_t data[];
    } Scratch;

    Scratch *scratch = pthread_getspecific(pool.scratch_key);
    if (scratch && scratch->size >= size)
        return scratch->data;

    size = ALIGN_UP(MAX(size, SMALLEST), ALIGNMENT);
    Scratch *larger = aligned_alloc(ALIGNMENT, sizeof *larger + size);
    if (!larger || pthread_setspecific(pool.scratch_key, larger)) {
        free(larger);
        return NULL;
    }
    free(scratch);
    larger->size = size;
    return larger->data;
}
