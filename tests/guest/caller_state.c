/* The caller's floating-point state, locale and signals neither matter nor change. */
#include <fenv.h>
#include <locale.h>

#include "guest.h"

enum { SIZE = 130 };

/* Divides by zero, overflows and rounds, as it compiles and as it draws. */
static void assert_draws_exactly(void)
{
    harness_set_up(NULL);
    make_framebuffer(SIZE, SIZE, GL_RGBA32F, GL_NONE);
    build_program(NULL, GLSL(450, uniform float zero; out vec4 colour; void main() {
        float huge = 1e38;
        colour = vec4(0.1, 1 / (3 + zero), min(1 / zero, 2), min(huge * 1.0e1, .5e1));
    }));
    draw_full_screen();
    GLuint bits[4];
    glReadPixels(SIZE - 1, SIZE - 1, 1, 1, GL_RGBA, GL_FLOAT, bits);
    assert_ints(bits, 0x3dcccccd, 0x3eaaaaab, 0x40000000, 0x40a00000);
    harness_tear_down(NULL);
}

static void round_towards_zero(void)
{
    fesetround(FE_TOWARDZERO);
    assert_draws_exactly();
    assert_int_equal(fegetround(), FE_TOWARDZERO);
    volatile float three = 3;
    assert_true(1 / three == 0x1.555554p-2F);
}

static void trap_on_faults(void)
{
    /* Many Arm CPUs have no traps. */
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    int traps = fegetexcept();
    assert_draws_exactly();
    assert_int_equal(fegetexcept(), traps);
}

static void use_a_decimal_comma(void)
{
    assert_non_null(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
    assert_draws_exactly();
    assert_string_equal(localeconv()->decimal_point, ",");
}

/* If a worker had the signal unblocked, it would end the process. */
static void wait_for_a_signal(void)
{
    sigset_t wanted;
    assert_draws_exactly();
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &wanted, NULL);
    kill(getpid(), SIGUSR1);
    assert_int_equal(sigwaitinfo(&wanted, NULL), SIGUSR1);
}

static void in_child(void **state)
{
    assert_passes_in_child((void (*)(void)) * state);
}

#define CHILD_TEST(function) \
    { \
#function, in_child, .initial_state = (void *)(function) \
    }

int main(void)
{
    setenv("SMALTI_THREADS", "3", 1);
    const struct CMUnitTest tests[] = {
        CHILD_TEST(round_towards_zero),
        CHILD_TEST(trap_on_faults),
        CHILD_TEST(use_a_decimal_comma),
        CHILD_TEST(wait_for_a_signal),
    };
    return RUN_API_TESTS(tests);
}
