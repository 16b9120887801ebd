/* What builder.h and code.h promise, beyond the values that random programs check. */
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "ir/lower.h"
#include "jit/code.h"
#include "jit/executable.h"

static Arena arena;
static IrBuilder *b;

static int begin(void **state)
{
    (void)state;
    b = ir_begin(&arena);
    return 0;
}

static int end(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

#define TEST(name) static void name(__attribute__((unused)) void **state)

static IrValue input(int32_t row)
{
    return ir_load_lanes(b, IR_INT, (IrAddress){ir_argument(b, 0), .displacement = row * 4 * IR_LANES});
}

static IrValue is_above(IrValue value, int limit)
{
    return ir_ilt(b, ir_int(b, limit), value);
}

static void output(IrValue value)
{
    ir_store_lanes(b, (IrAddress){ir_argument(b, 1)}, value);
}

static void increase(IrVariable variable, IrValue amount)
{
    ir_set(b, variable, ir_add(b, ir_get(b, variable), amount));
}

static uint32_t constant_of(IrValue value)
{
    uint32_t bits = 0;
    assert_true(ir_is_constant(b, value, &bits));
    return bits;
}

static unsigned count_opcode(const IrFunction *function, unsigned opcode)
{
    unsigned count = 0;
    for (IrValue at = 1; at < function->count; at++)
        count += function->instructions[at].opcode == opcode;
    return count;
}

static void run_code(const Code *code, const int32_t *inputs, int32_t *outputs)
{
    void *scratch = aligned_alloc(64, ALIGN_UP(code_scratch_size(code) + 1, 64));
    code_run(code, inputs, outputs, scratch);
    free(scratch);
}

static void run(const int32_t *inputs, int32_t *outputs)
{
    Code *code = code_compile(b, settings()->backend, "test");
    run_code(code, inputs, outputs);
    code_release(code);
}

static const int32_t counting[IR_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};

/* ---- Folding and dead code ---- */

TEST(only_checks_that_cannot_fail_are_dropped)
{
    IrValue index = ir_umin(b, input(0), ir_int(b, 15));
    IrValue offset = ir_add(b, ir_mul(b, index, ir_int(b, 12)), ir_int(b, 8));
    uint32_t bits;
    assert_true(constant_of(ir_ult(b, offset, ir_int(b, 189))));
    assert_false(ir_is_constant(b, ir_ult(b, offset, ir_int(b, 188)), &bits));

    IrValue wraps = ir_add(b, index, ir_int(b, -4));
    assert_int_not_equal(ir_umin(b, wraps, ir_int(b, 11)), wraps);
}

TEST(constant_control_flow_keeps_constants)
{
    IrVariable x = ir_variable(b, IR_INT);
    assert_int_equal(constant_of(ir_get(b, x)), 0);
    IrLabel done = ir_block(b);
    ir_block(b);
    ir_if(b, ir_bool(b, false));
    assert_false(ir_is_reachable(b));
    ir_set(b, x, ir_int(b, 1));
    ir_else(b);
    ir_set(b, x, ir_quad_swizzle(b, ir_int(b, 2), IR_QUAD(1, 0, 0, 0)));
    ir_leave(b, done);
    ir_end_if(b);
    ir_end_block(b);
    assert_false(ir_is_reachable(b));
    ir_set(b, x, ir_int(b, 3));
    ir_end_block(b);
    assert_true(ir_is_reachable(b));
    assert_int_equal(constant_of(ir_get(b, x)), 2);
}

TEST(equal_expressions_are_shared_only_in_scope)
{
    IrValue x = input(0), y = input(1);
    assert_int_equal(ir_add(b, x, y), ir_add(b, y, x));
    assert_int_not_equal(input(0), x);
    ir_if(b, is_above(x, 0));
    IrValue inside = ir_mul(b, x, y);
    ir_end_if(b);
    assert_int_not_equal(ir_mul(b, x, y), inside);
}

TEST(dead_loops_and_arrays_go)
{
    IrVariable unused = ir_variable(b, IR_INT), unchanged = ir_variable(b, IR_INT);
    IrArray array = ir_array(b, 100);
    ir_set(b, unchanged, input(0));
    IrLabel done = ir_loop(b);
    increase(unused, ir_get(b, unchanged));
    ir_array_set(b, array, input(1), input(2));
    ir_leave_if(b, is_above(ir_get(b, unused), 9), done);
    ir_end_loop(b);
    output(ir_get(b, unchanged));

    IrFunction *function = ir_finish(b);
    assert_int_equal(count_opcode(function, IR_LOOP) + count_opcode(function, IR_ARRAY), 0);
    assert_int_equal(count_opcode(function, IR_LOAD), 1);
    ir_function_free(function);
}

/* ---- Holes ---- */

static void count_hole(const IrHole *hole, void *user)
{
    ((unsigned *)user)[hole->kind]++;
}

static void fill_hole(IrBuilder *into, const IrHole *hole, IrValue *results,
                      __attribute__((unused)) void *user)
{
    if (hole->has_effect) {
        output(hole->operands[1]);
    } else {
        results[0] = input(0);
        results[1] = ir_int(into, hole->details[3]);
    }
}

TEST(holes_are_shared_dropped_and_filled)
{
    IrValue first[2], second[2], unused[1];
    const IrHole source = {0, {[3] = 10}, .result_count = 2, .result_type = IR_INT};
    ir_hole(b, &source, first);
    ir_hole(b, &source, second);
    ir_hole(b, &(IrHole){1, .result_count = 1, .result_type = IR_INT}, unused);
    ir_hole(b, &(IrHole){2, .has_effect = true, 2, .operands = {0, ir_mul(b, first[0], second[1])}}, NULL);
    IrFunction *function = ir_finish(b);
    unsigned counts[3] = {0};
    ir_visit_holes(function, count_hole, counts);
    assert_memory_equal(counts, ((unsigned[]){1, 0, 1}), sizeof counts);
    assert_false(ir_uses_quads(function));

    b = ir_begin(&arena);
    ir_inline(b, function, fill_hole, NULL);
    ir_function_free(function);
    int32_t results[IR_LANES];
    run(counting, results);
    assert_int_equal(results[7], 70);
}

/* ---- Lanes ---- */

TEST(a_counter_is_uniform_in_a_loop_and_varying_after_it)
{
    IrValue limit = input(0);
    IrVariable turn = ir_variable(b, IR_INT);
    IrLabel done = ir_loop(b);
    ir_leave_if(b, ir_eq(b, ir_get(b, turn), limit), done);
    increase(turn, ir_int(b, 1));
    ir_end_loop(b);
    output(ir_get(b, turn));

    IrFunction *function = ir_finish(b);
    ir_find_varying(&arena, function);
    for (IrValue at = 1; at < function->count; at++) {
        if (function->instructions[at].opcode == IR_PHI)
            assert_int_equal(ir_is_varying(function, at), function->instructions[at - 1].opcode == IR_END);
    }
    assert_int_equal(count_opcode(function, IR_PHI), 2);
    ir_function_free(function);
}

TEST(ballots_see_active_lanes_and_swizzles_see_all)
{
    IrValue x = input(0);
    ir_if(b, ir_eq(b, ir_and(b, x, ir_int(b, 1)), ir_int(b, 0)));
    IrValue neighbour = ir_quad_swizzle(b, ir_mul(b, x, x), IR_QUAD(1, 1, 3, 3));
    output(ir_add(b, ir_shl(b, ir_ballot(b, is_above(x, 1)), ir_int(b, 8)), neighbour));
    ir_end_if(b);
    int32_t results[IR_LANES] = {0};
    run(counting, results);
    assert_memory_equal(results, ((int32_t[]){0x5401, 0, 0x5409, 0, 0x5419, 0, 0x5431, 0}), sizeof results);
}

/* The inner side is skipped or not, according to the second quad. */
TEST(inactive_lanes_show_nothing_of_other_quads)
{
    IrValue x = input(0);
    IrVariable y = ir_variable(b, IR_INT);
    ir_if(b, is_above(x, 0));
    ir_if(b, is_above(x, 1));
    ir_set(b, y, ir_int(b, 5));
    ir_else(b);
    ir_set(b, y, ir_add(b, input(0), ir_int(b, 7)));
    ir_end_if(b);
    output(ir_quad_swizzle(b, ir_get(b, y), IR_QUAD(1, 1, 1, 1)));
    ir_end_if(b);

    Code *code = code_compile(b, settings()->backend, "test");
    int32_t skipped[IR_LANES], taken[IR_LANES];
    run_code(code, (int32_t[IR_LANES]){2, 0, 0, 0, 2}, skipped);
    run_code(code, (int32_t[IR_LANES]){2, 0, 0, 0, 1}, taken);
    code_release(code);
    assert_int_equal(skipped[0], taken[0]);
}

/* ---- Other threads and other vectors ---- */

TEST(atomics_run_in_the_order_of_the_active_lanes)
{
    static const int32_t values[IR_LANES] = {3, 99, -2, 5, 6, 99, 99, 99}, start = 6;
    static const int32_t seen[][5] = {
        [IR_ATOMIC_ADD] = {6, 9, 7, 12, 18},     [IR_ATOMIC_IMIN] = {6, 3, -2, -2, -2},
        [IR_ATOMIC_IMAX] = {6, 6, 6, 6, 6},      [IR_ATOMIC_UMIN] = {6, 3, 3, 3, 3},
        [IR_ATOMIC_UMAX] = {6, 6, -2, -2, -2},   [IR_ATOMIC_AND] = {6, 2, 2, 0, 0},
        [IR_ATOMIC_OR] = {6, 7, -1, -1, -1},     [IR_ATOMIC_XOR] = {6, 5, -5, -2, -8},
        [IR_ATOMIC_EXCHANGE] = {6, 3, -2, 5, 6}, [IR_ATOMIC_COMPARE_EXCHANGE] = {6, 3, 3, 3, 3},
    };
    for (IrAtomic atomic = 0; atomic < COUNT(seen); atomic++) {
        b = ir_begin(&arena);
        IrValue x = input(0), expected = atomic == IR_ATOMIC_COMPARE_EXCHANGE ? ir_int(b, start) : 0;
        ir_if(b, ir_ne(b, x, ir_int(b, 99)));
        output(
            ir_atomic(b, atomic, (IrAddress){ir_argument(b, 1), .displacement = 4 * IR_LANES}, x, expected));
        ir_end_if(b);
        int32_t results[IR_LANES + 1] = {[IR_LANES] = start};
        run(values, results);
        const int32_t *row = seen[atomic];
        assert_memory_equal(results, ((int32_t[]){row[0], 0, row[1], row[2], row[3], 0, 0, 0, row[4]}),
                            sizeof results);
    }
}

enum { TURNS = 100000 };
static int32_t contended[2];

static void *contend(void *code)
{
    run_code(code, NULL, contended);
    return NULL;
}

TEST(atomics_lose_nothing_between_threads)
{
    IrVariable turn = ir_variable(b, IR_INT), taken = ir_variable(b, IR_INT);
    IrAddress total = {ir_argument(b, 1)}, passed = {ir_argument(b, 1), .displacement = 4};
    IrLabel done = ir_loop(b);
    ir_atomic(b, IR_ATOMIC_ADD, total, ir_int(b, 1), 0);
    /* Whatever is put in comes out once. */
    increase(taken, ir_sub(b, ir_atomic(b, IR_ATOMIC_EXCHANGE, passed, ir_get(b, turn), 0), ir_get(b, turn)));
    increase(turn, ir_int(b, 1));
    ir_leave_if(b, is_above(ir_get(b, turn), TURNS - 1), done);
    ir_end_loop(b);
    ir_atomic(b, IR_ATOMIC_ADD, total, ir_get(b, taken), 0);

    Code *code = code_compile(b, settings()->backend, "test");
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, contend, code), 0);
    contend(code);
    pthread_join(thread, NULL);
    code_release(code);
    assert_int_equal(contended[0] + contended[1], 2 * TURNS * IR_LANES);
}

/* Two vectors swap their values through memory on each turn of a loop. */
TEST(vectors_meet_at_barriers)
{
    IrValue own = ir_load(b, IR_INT, (IrAddress){ir_argument(b, 0), .constant = true});
    IrAddress mine = {ir_argument(b, 1), ir_mul(b, own, ir_int(b, 4 * IR_LANES))};
    IrAddress others = {mine.pointer, ir_xor(b, mine.offset, ir_int(b, 4 * IR_LANES))};
    IrVariable turn = ir_variable(b, IR_INT);
    IrArray history = ir_array(b, 4);
    ir_array_set(b, history, ir_int(b, 0), ir_add(b, ir_lane(b), ir_mul(b, own, ir_int(b, 100))));
    IrLabel done = ir_loop(b);
    ir_store_lanes(b, mine, ir_array_get(b, history, IR_INT, ir_get(b, turn)));
    ir_leave_if(b, is_above(ir_get(b, turn), 2), done);
    ir_barrier(b);
    increase(turn, ir_int(b, 1));
    ir_array_set(b, history, ir_get(b, turn), ir_add(b, ir_load_lanes(b, IR_INT, others), ir_int(b, 1000)));
    ir_barrier(b);
    ir_end_loop(b);

    Code *code = code_compile(b, settings()->backend, "test");
    size_t size = ALIGN_UP(code_scratch_size(code), 64);
    uint8_t *scratch = aligned_alloc(64, 2 * size);
    int32_t shared[2][IR_LANES];
    uint32_t barriers[2], meetings = 0;
    for (size_t i = 0; i < 2; i++)
        barriers[i] = code_run(code, &counting[i], shared, scratch + i * size);
    for (; barriers[0]; meetings++) {
        for (size_t i = 0; i < 2; i++)
            barriers[i] = code_resume(code, barriers[i], scratch + i * size);
    }
    free(scratch);
    code_release(code);
    assert_int_equal(meetings, 6);
    assert_int_equal(shared[0][5], 3105);
    assert_int_equal(shared[1][2], 3002);
}

/* ---- Size ---- */

enum { DEPTH = 256, VARIABLES = 3000, STATEMENTS = 20000 };

static void *compile_huge_program(void *results)
{
    IrVariable *variables = ARENA_ARRAY(&arena, IrVariable, VARIABLES);
    IrValue x = input(0);
    for (unsigned i = 0; i < VARIABLES; i++)
        variables[i] = ir_variable(b, IR_INT);
    IrLabel done = ir_block(b);
    for (int depth = 0; depth < DEPTH; depth++)
        ir_if(b, is_above(x, -depth - 1));
    for (unsigned i = 0; i < STATEMENTS; i++) {
        IrVariable local = ir_variable(b, IR_INT);
        ir_set(b, local, ir_xor(b, x, ir_int(b, i)));
        increase(variables[i % 8], ir_xor(b, ir_get(b, local), ir_int(b, i)));
        ir_set(b, variables[8 + i % (VARIABLES - 8)], ir_get(b, variables[i % 8]));
        if (i % 8 == 0)
            ir_leave_if(b, is_above(x, 100 + (int)i), done);
    }
    for (int depth = 0; depth < DEPTH; depth++)
        ir_end_if(b);
    ir_end_block(b);
    output(ir_get(b, variables[0]));
    run(counting, results);
    return NULL;
}

TEST(a_huge_program_needs_little_stack_and_memory)
{
    pthread_attr_t attributes;
    pthread_t thread;
    int32_t results[IR_LANES];
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 128 << 10);
    assert_int_equal(pthread_create(&thread, &attributes, compile_huge_program, results), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_int_equal(results[3], 3 * STATEMENTS / 8);
    assert_in_range(arena.total, 0, 64 << 20);
}

/* ---- Validation and executable memory ---- */

static const char *problem(void)
{
    IrFunction *function = ir_finish(b);
    IrValue at;
    ir_find_varying(&arena, function);
    const char *found = ir_validate(&arena, function, &at);
    ir_function_free(function);
    b = ir_begin(&arena);
    return found ? found : "none";
}

TEST(the_validator_names_broken_rules)
{
    output(ir_fadd(b, input(0), input(1)));
    assert_string_equal(problem(), "an operand has the wrong type");

    ir_store(b, (IrAddress){ir_offset(b, ir_argument(b, 1), input(0))}, ir_int(b, 0));
    assert_string_equal(problem(), "a pointer differs between lanes");

    ir_if(b, is_above(input(0), 0));
    IrValue inside = input(1);
    ir_end_if(b);
    output(inside);
    assert_string_equal(problem(), "an operand is used outside the side or loop that holds it");
}

static void find_protection(const void *address, char protection[5])
{
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[1024];
    memcpy(protection, "none", 5);
    while (maps && fgets(line, sizeof line, maps)) {
        char *rest;
        uintptr_t first = strtoul(line, &rest, 16), limit = strtoul(rest + 1, &rest, 16);
        if (first <= (uintptr_t)address && (uintptr_t)address < limit)
            memcpy(protection, rest + 1, 4);
    }
    if (maps)
        fclose(maps);
}

TEST(code_is_sealed_and_then_unmapped)
{
    char protection[5];
    void *executable = executable_create("\xc3", 1);
    find_protection(executable, protection);
    assert_string_equal(protection, "r-xp");
    executable_free(executable, 1);
    find_protection(executable, protection);
    assert_string_not_equal(protection, "r-xp");
}

#define ENTRY(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(only_checks_that_cannot_fail_are_dropped),
        ENTRY(constant_control_flow_keeps_constants),
        ENTRY(equal_expressions_are_shared_only_in_scope),
        ENTRY(dead_loops_and_arrays_go),
        ENTRY(holes_are_shared_dropped_and_filled),
        ENTRY(a_counter_is_uniform_in_a_loop_and_varying_after_it),
        ENTRY(ballots_see_active_lanes_and_swizzles_see_all),
        ENTRY(inactive_lanes_show_nothing_of_other_quads),
        ENTRY(atomics_run_in_the_order_of_the_active_lanes),
        ENTRY(atomics_lose_nothing_between_threads),
        ENTRY(vectors_meet_at_barriers),
        ENTRY(a_huge_program_needs_little_stack_and_memory),
        ENTRY(the_validator_names_broken_rules),
        ENTRY(code_is_sealed_and_then_unmapped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
