/* Seeded random programs go through the builder, the passes and each back end. To run other seeds, give the
 * first and their number as arguments. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cmocka.h>

#include "jit/code.h"
#include "random_program.h"

enum { MOST_ITEMS = 35 };

static unsigned long first_seed, seed_count = 1500;

typedef struct Way {
    Backend backend;
    unsigned lanes, items;
    bool inlines;
} Way;

static void run(Arena *arena, const RandomProgram *program, Way way, uint8_t *output)
{
    IrBuilder *b = ir_begin(arena);
    ir_set_lanes(b, way.lanes);
    if (way.items)
        random_program_build_items(program, b, way.items);
    else
        random_program_build(program, b);
    if (way.inlines) {
        IrFunction *function = ir_finish(b);
        b = ir_begin(arena);
        ir_set_lanes(b, way.lanes);
        ir_inline(b, function, NULL, NULL);
        ir_function_free(function);
    }
    Code *code = code_compile(b, way.backend, "random");
    assert_non_null(code);
    size_t size = ALIGN_UP(code_scratch_size(code) + 1, 64);
    void *scratch = memset(aligned_alloc(64, size), 0xa5, size);
    uint32_t barrier = code_run(code, random_program_input(program), output, scratch);
    while (barrier)
        barrier = code_resume(code, barrier, scratch);
    free(scratch);
    code_release(code);
}

static void compare(unsigned long seed, const uint8_t *expected, const uint8_t *actual, unsigned size)
{
    if (!memcmp(expected, actual, size))
        return;
    for (unsigned at = 0; at < size; at++) {
        if (expected[at] != actual[at])
            fail_msg("seed %lu: byte %u is %#x, not %#x", seed, at, actual[at], expected[at]);
    }
}

static void passes_keep_each_lanes_meaning(void **state)
{
    (void)state;
    for (unsigned long seed = first_seed; seed < first_seed + seed_count; seed++) {
        Arena arena = {0};
        uint8_t *expected = arena_allocate(&arena, PROGRAM_OUTPUT_BYTES);
        uint8_t *actual = arena_allocate(&arena, PROGRAM_OUTPUT_BYTES);
        const RandomProgram *program = random_program(&arena, seed, false);
        unsigned lanes = seed % 5 ? IR_LANES : IR_MAX_LANES;
        random_program_follow(program, lanes, expected);
        run(&arena, program, (Way){BACKEND_INTERPRETER, lanes, 0, seed % 2}, actual);
        compare(seed, expected, actual, PROGRAM_OUTPUT_BYTES);
        arena_free(&arena);
    }
}

static void check_against_the_interpreter(Backend backend)
{
    if (settings()->backend < backend)
        skip();
    for (unsigned long seed = first_seed; seed < first_seed + seed_count; seed++) {
        Arena arena = {0};
        unsigned items = seed % 3 ? 0 : 1 + seed / 3 % MOST_ITEMS, size = (items + 1) * PROGRAM_OUTPUT_BYTES;
        uint8_t *expected = arena_allocate(&arena, size), *actual = arena_allocate(&arena, size);
        const RandomProgram *program = random_program(&arena, seed, seed % 4);
        run(&arena, program, (Way){BACKEND_INTERPRETER, code_lanes(backend), items}, expected);
        run(&arena, program, (Way){backend, code_lanes(backend), items}, actual);
        compare(seed, expected, actual, size);
        arena_free(&arena);
    }
}

static void narrow_code_matches_the_interpreter(void **state)
{
    (void)state;
    check_against_the_interpreter(BACKEND_NARROW);
}

static void wide_code_matches_the_interpreter(void **state)
{
    (void)state;
    check_against_the_interpreter(BACKEND_WIDE);
}

static bool refuses_execution;
static unsigned refusals;

/* Stands in for the C library's, as on a host that forbids executable memory. */
int mprotect(void *addr, size_t len, int prot)
{
    if (!refuses_execution || !(prot & PROT_EXEC))
        return (int)syscall(SYS_mprotect, addr, len, prot);
    refusals++;
    return -1;
}

static void code_that_may_not_be_executed_is_interpreted(void **state)
{
    (void)state;
    Backend backend = settings()->backend;
    if (backend == BACKEND_INTERPRETER)
        skip();
    enum { SEEDS = 20 };
    for (unsigned long seed = 0; seed < SEEDS; seed++) {
        Arena arena = {0};
        uint8_t *outputs[2];
        const RandomProgram *program = random_program(&arena, seed, true);
        for (unsigned i = 0; i < 2; i++) {
            outputs[i] = arena_allocate(&arena, PROGRAM_OUTPUT_BYTES);
            refuses_execution = i == 0;
            run(&arena, program, (Way){backend, code_lanes(backend)}, outputs[i]);
        }
        compare(seed, outputs[1], outputs[0], PROGRAM_OUTPUT_BYTES);
        arena_free(&arena);
    }
    assert_int_equal(refusals, SEEDS);
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        first_seed = strtoul(argv[1], NULL, 0);
        seed_count = strtoul(argv[2], NULL, 0);
    }
    setenv("SMALTI_DEBUG", "validate", 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_keep_each_lanes_meaning),
        cmocka_unit_test(narrow_code_matches_the_interpreter),
        cmocka_unit_test(wide_code_matches_the_interpreter),
        cmocka_unit_test(code_that_may_not_be_executed_is_interpreted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
