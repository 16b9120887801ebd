#include "base/backend.h"

#ifdef __aarch64__

const char *const backend_names[BACKEND_COUNT] = {"interpreter", "neon", ""};
const char backend_choices[] = "neon or interpreter";

/* The ABI requires NEON. */
Backend backend_of_cpu(void)
{
    return BACKEND_NARROW;
}

#else

#include <cpuid.h>
#include <stdbool.h>

const char *const backend_names[BACKEND_COUNT] = {"interpreter", "avx2", "avx512"};
const char backend_choices[] = "avx512, avx2 or interpreter";

static bool cpu_has_avx2(void)
{
    unsigned eax, ebx, ecx, edx;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_F16C;
}

static bool cpu_has_avx512(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
}

Backend backend_of_cpu(void)
{
    return !cpu_has_avx2() ? BACKEND_INTERPRETER : cpu_has_avx512() ? BACKEND_WIDE : BACKEND_NARROW;
}

#endif
