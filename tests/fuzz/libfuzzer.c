/* libFuzzer's way in. Its own timeout counts wall time, which a busy machine would trip. */
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "target.h"

enum { MOST_CPU_SECONDS = 20 };

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void time_out(int signal_number)
{
    (void)signal_number;
    static const char message[] = "The input has taken too much CPU time.\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    abort();
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    (void)count;
    (void)arguments;
    signal(SIGPROF, time_out);
    fuzz_start();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {MOST_CPU_SECONDS}}, NULL);
    fuzz_run(data, size);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    return 0;
}
