/* Hosts where no machine code can run get the interpreter, the same pixels, and a reason from `smalti info`.
 *
 * Given a command, this program runs it as such a host would. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "shell.h"

#define DRAW "\"$BUILD/bench/scenes\" camera --frames 1 --picture "
#define FORBIDDING "\"$BUILD/tests/guest/poor_hosts\" "

/* As systemd's MemoryDenyWriteExecute does, for this process and what it runs. */
static int run_without_executable_memory(char **command)
{
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    if (!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program))
        execvp(command[0], command);
    perror(command[0]);
    return 1;
}

/* `host` is the start of a command that runs a program there. */
static void assert_interprets(const char *host, const char *reason)
{
    char script[1024];
    snprintf(script, sizeof script, SMALTI "run %s " SMALTI "info", host);
    const Outcome *outcome = shell(script);
    assert_string_equal(outcome->errors, "");
    assert_contains(outcome->output, "Back end:        interpreter\n");
    assert_contains(outcome->output, reason);

    snprintf(script, sizeof script,
             "cd \"$(mktemp -d)\" && trap 'rm -r \"$PWD\"' EXIT &&" SMALTI "run " DRAW "usual.png && " SMALTI
             "run %s " DRAW "poor.png && cmp usual.png poor.png",
             host);
    outcome = shell(script);
    assert_string_equal(outcome->errors, "");
    assert_int_equal(outcome->status, 0);
    assert_contains(outcome->output, "Smalti");
}

static void a_host_that_forbids_executable_memory(void **state)
{
    assert_interprets(FORBIDDING, "Because:         this host forbids executable memory\n");
}

static void a_cpu_without_avx2(void **state)
{
#if defined(__x86_64__) && !SANITIZED
    assert_interprets("qemu-x86_64 -cpu Nehalem", "Because:         this CPU lacks AVX2\n");
#else
    skip();
#endif
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_that_forbids_executable_memory),
        cmocka_unit_test(a_cpu_without_avx2),
    };
    return count > 1 ? run_without_executable_memory(arguments + 1)
                     : cmocka_run_group_tests(tests, NULL, NULL);
}
