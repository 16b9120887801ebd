/* A child finds an object whole, and free of the threads that it lacks. */
#include <semaphore.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#include "base/fork.h"

static ObjectLock lock;
static ThreadId owner;
static bool is_whole;
static sem_t has_begun;

static void *change_slowly(void *unused)
{
    pthread_mutex_lock(&lock.mutex);
    owner = thread_id();
    sem_post(&has_begun);
    usleep(20000);
    is_whole = true;
    pthread_mutex_unlock(&lock.mutex);
    return unused;
}

static void fork_waits_for_an_object_and_frees_it(void **state)
{
    (void)state;
    pthread_t thread;
    object_lock_init(&lock);
    sem_init(&has_begun, 0, 0);
    assert_int_equal(pthread_create(&thread, NULL, change_slowly, NULL), 0);
    /* The child could not join it, which the thread sanitizer would call a leak. */
    pthread_detach(thread);
    sem_wait(&has_begun);
    pid_t child = fork();
    if (!child)
        _exit(pthread_mutex_trylock(&lock.mutex) || !is_whole || thread_is_rival(owner));

    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    assert_true(thread_is_rival(owner));
    assert_false(thread_is_rival(thread_id()));
    object_lock_free(&lock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(fork_waits_for_an_object_and_frees_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
